"""A dispute can be answered, listed and read again wherever its match is."""

from tests.archive.past import archive_all, finished, in_redis
from tests.service.client import at


def test_a_hearing_of_an_archived_match(hustings, ada, ben, arbiter):
    match = finished(ada, ben, visibility="private")
    filed = ben.act(match, "disputes", seq=1, reason="I did not resign.").ok(201)
    path = f"/v1/disputes/{filed['id']}"
    archive_all(hustings)
    assert not in_redis(hustings, match)
    replied = ada.post(f"{path}/replies", reason="He did.").ok(201)
    assert archive_all(hustings) == 1
    assert ada.items("/v1/disputes") == arbiter.items("/v1/disputes") == [replied]

    ruling = {"verdict": "upheld", "remedy": "set_result", "winners": [1], "reason": "He did not."}
    ruled = arbiter.post(f"{path}/ruling", **ruling).ok(201)
    assert [each["reason"] for each in ruled["replies"]] == ["He did."]
    hustings.projector.catch_up()
    for both_have_it in (True, False):
        assert in_redis(hustings, match) == both_have_it
        for reader in (ada, ben, arbiter):
            assert reader.items("/v1/disputes") == [ruled]
            assert reader.items("/v1/disputes", status="upheld") == [ruled]
            assert reader.items("/v1/disputes", status="open") == []
        assert arbiter.items("/v1/disputes", among="my-rulings") == [ruled]
        assert arbiter.get(at(match, "export")).status == 200
        record = ben.get("/v1/me").ok()["record"][match["game"]]
        assert (record["won"], record["lost"]) == (1, 0)
        archive_all(hustings)
