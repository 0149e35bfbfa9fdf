"""The archive keeps which token sent each move."""

from tests.archive.past import archive_all, finished, in_redis
from tests.service.client import at


def test_a_token_is_named_in_the_archive_and_once_back(hustings, ada, ben):
    match = finished(ada, ben, 12)

    def tokens():
        seqs = range(1, match["seq"] + 1)
        return [ada.get(at(match, f"audit/{seq}")).ok()["sent_with"] for seq in seqs]

    before = tokens()
    assert any(before)
    archive_all(hustings)
    assert (in_redis(hustings, match), tokens()) == (False, before)
    assert len(hustings.referee.log.archived(match["id"]).side_streams["senders"]) == 2
    ada.act(match, "messages", text="Well played.").ok(201)
    assert (in_redis(hustings, match), tokens()) == (True, before)
