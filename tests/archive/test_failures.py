"""An archive that is down, full, damaged or not the store's own."""

import pytest
import redis

from events.store import Store
from events.store.archive.errors import ArchiveError
from events.store.archive.start_up import open_archive
from events.store.archive.whole_stream import WholeStream
from service.settings import Settings
from service.wiring import Hustings
from tests.archive.past import (
    archive_all,
    archive_down,
    disk_full,
    everything,
    execute,
    finished,
    in_redis,
    select,
)
from tests.postgresql import PASSWORD
from tests.service.client import SEED, app_of, at, in_process
from workers import archive_job
from workers.failing_jobs import FailingJobs


def causes(api):
    return " ".join(api.get("/health").ok()["causes"])


def run_job(hustings, match):
    failing = FailingJobs(hustings.referee.log)
    archive_job.archive(hustings.archiver, hustings.archive_schedule, failing, {match["id"]: 0})


def test_while_it_is_down_play_goes_on_and_the_past_gets_503(hustings, api, ada, ben, request):
    old = finished(ada, ben)
    archive_all(hustings)
    before = everything(ada, old)
    with archive_down(hustings, request):
        new, waiting = finished(ada, ben), ada.create("me", "open")
        hustings.projector.catch_up()
        assert [each["id"] for each in api.matches(joinable="true")] == [waiting["id"]]
        assert {status for status, _ in everything(ada, new).values()} == {200}

        assert {status for status, _ in everything(ada, old).values()} == {503}
        unknown, dispute = at({"id": "0" * 26}), f"/v1/disputes/{old['id']}-1"
        for path in ("/v1/matches", f"/v1/players/{ada.id}", unknown, dispute):
            api.get(path).problem(503, "unavailable")
        ada.act(old, "messages", text="Hello?").problem(503, "unavailable")
        ada.act(new, "rematch").problem(503, "unavailable")
        assert "The archive cannot be used" in causes(api)
        run_job(hustings, new)
        assert in_redis(hustings, new)
    assert everything(ada, old) == before
    assert archive_all(hustings) == 1


def test_on_a_full_disk_matches_stay_in_redis_and_health_says_why(hustings, api, ada, ben):
    match = finished(ada, ben, moves=60, seed=SEED)
    with disk_full(hustings):
        run_job(hustings, match)
        assert in_redis(hustings, match)
        assert hustings.archive_schedule.delay_ms() is None
        assert "disk is full" in causes(api)
    assert archive_all(hustings) == 1


DAMAGE = {
    "a flipped bit": lambda body, _: body[:500] + bytes([body[500] ^ 1]) + body[501:],
    "cut off": lambda body, _: body[:-2],
    "empty": lambda *_: b"",
    "another match's": lambda _, other: other,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_row_is_named_and_never_served(hustings, api, ada, ben, damage, capsys):
    bad, good = finished(ada, ben), finished(ada, ben)
    archive_all(hustings)
    bodies = dict(select(hustings, "SELECT id, body FROM hustings_streams"))
    body = DAMAGE[damage](bytes(bodies[bad["id"]]), bytes(bodies[good["id"]]))
    execute(hustings, "UPDATE hustings_streams SET body = :b WHERE id = :id", b=body, id=bad["id"])

    assert {status for status, _ in everything(ada, bad).values()} == {503}
    assert bad["id"] in ada.get(at(bad)).json["detail"]
    assert bad["id"] in "".join(capsys.readouterr())
    assert "1 damaged row" in causes(api)
    assert {status for status, _ in everything(ada, good).values()} == {200}


def test_a_damaged_row_of_the_lists_is_left_out_and_counted(hustings, api, ada, ben):
    bad, good = finished(ada, ben), finished(ada, ben)
    archive_all(hustings)
    execute(hustings, "UPDATE hustings_rows SET body = :b WHERE id = :id", b=b"junk", id=bad["id"])
    assert [match["id"] for match in api.matches()] == [good["id"]]
    assert "1 damaged row" in causes(api)


def test_nothing_leaves_redis_unless_it_reads_back(hustings, ada, ben, monkeypatch):
    match, packed = finished(ada, ben), WholeStream.packed
    with monkeypatch.context() as patch:
        patch.setattr(WholeStream, "packed", lambda stream: packed(stream)[:-1])
        assert list(hustings.archiver.archive_all().failed) == [match["id"]]
    assert in_redis(hustings, match)
    assert archive_all(hustings) == 1


def test_a_store_refuses_another_archive_or_none(hustings, redis_url, tmp_path, postgres):
    for url, cause in (
        ("", "Set HUSTINGS_ARCHIVE_URL to it"),
        (f"sqlite:///{tmp_path / 'other'}", "No such file"),
        (postgres.new_database(), "is not this store's"),
    ):
        with pytest.raises(ArchiveError) as refusal:
            open_archive(Store(redis_url, archive_url=url))
        assert cause in refusal.value.cause
        assert PASSWORD not in refusal.value.cause


def test_an_archive_refuses_another_store(hustings, redis_url, archive_url):
    redis.Redis.from_url(redis_url).flushall()
    with pytest.raises(ArchiveError) as refusal:
        open_archive(Store(redis_url, archive_url=archive_url))
    assert "is another store's" in refusal.value.cause


def test_a_server_that_was_not_given_the_archive_says_503_and_never_404(hustings, ada, ben):
    match = finished(ada, ben)
    archive_all(hustings)
    untold = Hustings(Settings(redis_url=hustings.store.url, data=hustings.settings.data))
    visitor = in_process(app_of(untold))
    untold.close()
    visitor.get(at(match)).problem(503, "unavailable")
    visitor.get("/v1/matches").problem(503, "unavailable")
