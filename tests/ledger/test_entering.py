"""Every match that is over is entered exactly once, and again whenever its log grows."""

import hashlib
from functools import partial

import pytest

from events.operations import backup, migration
from events.proof import merkle
from events.store.ledger.entering import enter
from events.store.outbox import Outbox, Place
from projections.rebuild import file_archived
from tests.archive.past import archive_all, archive_down, execute, finished, restored
from tests.ledger.following import cancelled, checkpoint, entered, entries
from tests.service.client import at


def places(reader):
    return [(entry["match"], entry["seq"]) for entry in entries(reader)]


def test_an_entry_has_ids_and_a_result_or_else_only_hashes(hustings, api, ada, ben, arbiter):
    ada.start(ben)
    match = finished(ada, ben)
    entered(hustings)
    hidden = cancelled(ada, visibility="unlisted")
    entered(hustings)
    filed = ben.act(match, "disputes", seq=4, reason="No").ok(201)
    ruling = {"verdict": "upheld", "remedy": "void", "reason": "So it was."}
    arbiter.post(f"/v1/disputes/{filed['id']}/ruling", **ruling).ok(201)
    entered(hustings)

    first, unlisted, disputed, ruled = entries(api)
    assert (first["match"], first["seq"], first["result"]) == (
        match["id"],
        match["seq"],
        match["result"],
    )
    assert [(seat["player"], seat["status"]) for seat in first["seats"]] == [
        (ada.id, "playing"),
        (ben.id, "resigned"),
    ]
    assert first["person_moved"]
    assert "Ada" not in str(first)
    assert unlisted == {
        "index": 1,
        "match_hash": hashlib.sha256(hidden["id"].encode()).hexdigest(),
        "hash": ada.get(at(hidden, "head")).ok()["hash"],
    }
    assert (disputed["seq"], disputed["result"]) == (match["seq"] + 1, match["result"])
    assert (ruled["index"], ruled["result"]["reason"]) == (3, "void")


def test_a_crash_before_the_position_is_stored_doubles_nothing(hustings, api, ada, monkeypatch):
    matches = [cancelled(ada) for _ in range(6)]
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "advance", lambda *_: None)
        entered(hustings)
    hustings.ledger.archive_full_segments()
    entered(hustings)
    assert sorted(places(api)) == sorted((match["id"], match["seq"]) for match in matches)


def test_two_subscribers_that_race_for_one_index_or_one_entry(hustings, api, ada, monkeypatch):
    one, other = (hustings.referee.load(cancelled(ada)["id"]) for _ in range(2))
    ledger, append = hustings.ledger, hustings.ledger.append
    add = partial(enter, ledger, hustings.referee)

    def late(*args):
        monkeypatch.setattr(ledger, "append", append)
        add(other, Place(1, 1))
        add(one, Place(0, 1))
        return append(*args)

    monkeypatch.setattr(ledger, "append", late)
    add(one, Place(0, 1))
    assert [match for match, _ in places(api)] == [other.id, one.id]


def test_an_entry_that_was_set_aside_never_follows_a_later_one_of_its_match(
    hustings, api, ada, ben
):
    match = finished(ada, ben)
    earlier = hustings.referee.load(match["id"])
    ben.act(match, "disputes", seq=4, reason="No").ok(201)
    enter(hustings.ledger, hustings.referee, hustings.referee.load(match["id"]), Place(0, 2))
    enter(hustings.ledger, hustings.referee, earlier, Place(0, 1))
    assert places(api) == [(match["id"], match["seq"] + 1)]


def test_entries_and_checkpoints_go_on_while_the_archive_is_down(hustings, api, ada, request):
    old = [cancelled(ada) for _ in range(5)]
    archive_all(hustings)
    with archive_down(hustings, request):
        new = [cancelled(ada) for _ in range(4)]
        entered(hustings)
        assert checkpoint(api).size == len(old + new)
        api.get(at(new[0], "proof")).ok()
        api.get("/v1/ledger").problem(503, "unavailable")


def test_redis_keeps_only_the_last_segment_and_a_rebuild_finds_the_rest(hustings, api, ada):
    matches = [cancelled(ada) for _ in range(10)]
    entered(hustings)
    before = entries(api), checkpoint(api), [api.get(at(each, "proof")).ok() for each in matches]
    archive_all(hustings)
    redis = hustings.store.redis
    assert [redis.xlen(key) for key in redis.keys("ledger:*-ledger-*")] == [2]
    assert redis.zcard("ledger:{0}:by-match") == 2

    execute(hustings, "DELETE FROM hustings_ledger_indexes")
    file_archived(hustings.store, lambda _: None)
    after = entries(api), checkpoint(api), [api.get(at(each, "proof")).ok() for each in matches]
    assert after == before


@pytest.mark.parametrize("archive", ["sqlite", "none"])
def test_a_restore_keeps_the_entries_adds_what_is_missing_and_takes_a_new_origin(
    hustings, api, ada, tmp_path, archive
):
    matches = [cancelled(ada) for _ in range(6)]
    archive_all(hustings)
    before, head = entries(api), checkpoint(api)
    matches.append(cancelled(ada))
    for key in hustings.store.redis.keys("outbox:*"):
        hustings.store.redis.xtrim(key, 0, approximate=False)
    matches.append(cancelled(ada))
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)

    url = f"sqlite:///{tmp_path / 'new.sqlite3'}" if archive == "sqlite" else ""
    with restored(tmp_path, url) as (parts, visitor):
        matches += [cancelled(ada.through(visitor)) for _ in range(20)]
        entered(parts)
        assert entries(visitor)[:6] == before
        assert sorted(match for match, _ in places(visitor)) == sorted(m["id"] for m in matches)
        origin, size, root = checkpoint(visitor)
        proof = visitor.get("/v1/ledger/consistency", from_=6, to=size).ok()["hashes"]
        assert merkle.extends(root, size, head.root, 6, [bytes.fromhex(each) for each in proof])
        old, new = visitor.get("/v1/ledger/origins").ok()["items"]
        assert (old["origin"], new["origin"]) == (head.origin, origin)
        assert (new["reason"], new["size"], new["backup_at"] in origin) == ("restored", 6, True)


def test_an_upgrade_that_is_interrupted_enters_each_past_match_once(
    hustings, api, ada, ben, monkeypatch
):
    playing, disputed = ada.start(ben), finished(ada, ben)
    over = [disputed, finished(ada, ben), *(cancelled(ada) for _ in range(5))]
    for match in (playing, disputed):
        ben.act(match, "disputes", seq=3, reason="No").ok(201)
    redis, run, calls = hustings.store.redis, hustings.store.run, []
    redis.delete(*redis.keys("outbox:*"), *redis.keys("due:*:archive"))
    redis.hset("store", "format", 1)
    monkeypatch.setattr(migration, "_running", lambda _: [])
    monkeypatch.setattr(migration, "_AT_ONCE", 1)

    def crashing(script, *args, **options):
        reply = run(script, *args, **options)
        if script.name == "migration.lua":
            calls.append(reply)
            assert len(calls) % 2
        return reply

    monkeypatch.setattr(hustings.store, "run", crashing)
    while redis.hget("store", "format") == b"1":
        try:
            migration.upgrade(hustings.store)
        except AssertionError:
            continue
    assert archive_all(hustings) == len(over)
    assert sorted(places(api)) == sorted((each["id"], ada.view(each)["seq"]) for each in over)
