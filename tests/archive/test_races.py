"""Archiving against writes, with each order forced."""

import pytest

from events.match.rematch import rematch_id
from events.store.archive import transfer
from events.store.archive.whole_stream import WholeStream
from projections.projector import projection
from tests.archive.past import archive_all, finished, in_redis
from tests.seeks.seeking import JOIN_MS, pass_time, read, seek
from tests.service.client import at


@pytest.fixture
def just_before(monkeypatch):
    """Makes something happen once, just before the next call of a function."""

    def arrange(owner, name, meanwhile):
        original = getattr(owner, name)

        def late(*args, **options):
            monkeypatch.setattr(owner, name, original)
            meanwhile()
            return original(*args, **options)

        monkeypatch.setattr(owner, name, late)

    return arrange


def said(reader, match):
    return [message["text"] for message in reader.items(at(match, "messages"))[1:]]


@pytest.mark.parametrize("write", ["message", "dispute", "erasure"])
def test_a_write_after_the_copy_keeps_the_match_in_redis(hustings, ada, ben, just_before, write):
    match, log = finished(ada, ben), hustings.referee.log
    tally = f"tally:{{{int(match['id'][:2], 16)}}}:{match['id']}"
    writes = {
        "message": lambda: ben.act(match, "messages", text="Wait").ok(201),
        "dispute": lambda: ben.act(match, "disputes", seq=4, reason="Wait").ok(201),
        "erasure": lambda: hustings.store.redis.hincrby(tally, "erased"),
    }
    just_before(transfer, "evict", writes[write])
    assert archive_all(hustings) == 0
    latest = transfer.read_whole(log, match["id"])
    assert latest.revision > log.archived(match["id"]).revision

    assert archive_all(hustings) == 1
    assert log.archived(match["id"]) == latest


def test_a_stale_copy_never_comes_back_over_a_newer_one(hustings, ada, ben, just_before):
    match = finished(ada, ben)
    archive_all(hustings)

    def another_write_is_archived():
        ben.act(match, "messages", text="First").ok(201)
        assert archive_all(hustings) == 1

    just_before(transfer, "bring_back", another_write_is_archived)
    ada.act(match, "messages", text="Second").ok(201)
    assert said(ada, match) == ["First", "Second"]


def test_two_writers_bring_a_match_back_once(hustings, ada, ben, just_before):
    match = finished(ada, ben)
    archive_all(hustings)
    just_before(transfer, "bring_back", lambda: ben.act(match, "messages", text="First").ok(201))
    ada.act(match, "messages", text="Second").ok(201)
    assert said(ada, match) == ["First", "Second"]


def test_a_dispute_whose_match_is_archived_between_its_words_and_its_event(
    hustings, ada, ben, just_before
):
    match = finished(ada, ben)
    just_before(hustings.referee.log, "append", lambda: archive_all(hustings))
    filed = ben.act(match, "disputes", seq=4, reason="Just in time").ok(201)
    assert ada.get(f"/v1/disputes/{filed['id']}").ok()["reason"] == "Just in time"


def test_a_rematch_that_is_archived_while_it_is_asked_for(hustings, ada, ben, just_before):
    match = finished(ada, ben)

    def another_is_made_and_archived():
        ben.act(ben.act(match, "rematch").ok(201), "cancel").ok(201)
        archive_all(hustings)

    just_before(hustings.referee.log, "append", another_is_made_and_archived)
    ada.act(match, "rematch").ok(200)
    first = ada.view({"id": rematch_id(match["id"])})
    assert (first["created_by"], first["status"]) == (ben.id, "cancelled")


def test_a_log_that_is_archived_between_two_pages_is_read_whole(hustings, ada, ben, monkeypatch):
    match, log = finished(ada, ben), hustings.referee.log
    whole = list(log.read_bytes(match["id"]))
    monkeypatch.setattr("events.store.event_store._PAGE", 4)
    reading = log.read_bytes(match["id"])
    first = next(reading)
    archive_all(hustings)
    assert [first, *reading] == whole


def test_a_projection_that_comes_too_late_is_not_stored(hustings, ada, ben):
    match = finished(ada, ben)
    late = projection(hustings.referee.load(match["id"]))
    archive_all(hustings)
    hustings.projections.put([late])
    assert hustings.projections.rows([match["id"]]) == []


def test_an_archived_log_is_replaced_only_by_a_longer_form_of_itself(hustings, ada, ben):
    match, archive = finished(ada, ben), hustings.store.archive
    archive_all(hustings)
    stream = archive.get(match["id"])
    sides, other = stream.side_streams, b'{"hash": "another"}'
    for wrong in (
        WholeStream(stream.id, stream.log[:-1], sides, stream.tally),
        WholeStream(stream.id, [*stream.log[:-1], other, other], sides, stream.tally),
        WholeStream(stream.id, [*stream.log, other, other], {}, stream.tally),
    ):
        assert archive.put("match", [wrong]) == {stream.id: stream}


def test_a_log_that_contradicts_the_archive_stays_in_redis_and_is_named(hustings, ada, ben):
    match, log = finished(ada, ben), hustings.referee.log
    stream = transfer.read_whole(log, match["id"])
    forked = WholeStream(stream.id, [*stream.log[:-1], b'{"hash": "another"}'], {}, {})
    hustings.store.archive.put("match", [forked])
    moved, failed = hustings.archiver.archive_all()
    assert (moved, list(failed)) == (0, [match["id"]])
    assert in_redis(hustings, match)


def test_a_seek_that_is_held_up_does_not_create_its_archived_match_again(
    hustings, clock, ada, ben, monkeypatch
):
    sought, take = seek(ada), hustings.matchmaker.seeks.take

    def take_and_be_overtaken(*arguments):
        taken = take(*arguments)
        assert read(ada, sought)["match"]
        pass_time(hustings, JOIN_MS + 1000)
        assert hustings.archiver.archive_all().moved == 1
        return taken

    monkeypatch.setattr(hustings.matchmaker.seeks, "take", take_and_be_overtaken)
    assert ben.view({"id": seek(ben)["match"]})["status"] == "cancelled"
    assert hustings.store.redis.keys("log:*") == []
