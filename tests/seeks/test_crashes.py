"""A seek is matched once, whatever races, fails or is restored."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from events.operations import backup, restore
from events.store.retry_queue import SET_ASIDE_AFTER
from service.metrics import Metrics
from tests.seeks.seeking import (
    GAME,
    JOIN_MS,
    LIFE_MS,
    leftovers,
    match_of,
    pass_time,
    read,
    seek,
    withdraw,
)
from tests.timers import run_timers
from workers.seeks.tables import TAKER_MS


def failing(*_, **__):
    raise redis.ConnectionError


def matches(hustings):
    return {key.decode().rpartition(":")[2] for key in hustings.store.redis.scan_iter("log:*")}


def keyed(player):
    return player.request("POST", "/v1/seeks", {"game": GAME}, {"Idempotency-Key": "once"})


def test_racing_seeks_withdrawals_and_workers_match_each_seek_once(hustings, clock, api, limited):
    other = limited(rate_limits="off")
    other.hustings.store.clock = clock
    players = [api.sign_up().through([api, other][n % 2]) for n in range(60)]

    def race(number):
        sought = seek(players[number])
        [hustings, other.hustings][number % 2].matchmaker._match_pool(pool_of(sought), 1e18)
        return sought, number % 3 == 0 and withdraw(players[number], sought).status == 204

    def pool_of(sought):
        return hustings.matchmaker.seeks.get(sought["id"]).pool

    with ThreadPoolExecutor(12) as threads:
        raced = list(threads.map(race, range(len(players))))
    pass_time(hustings, TAKER_MS)
    ends = [read(player, sought) for player, (sought, _) in zip(players, raced, strict=True)]
    assert [each["status"] == "cancelled" for each in ends] == [gone for _, gone in raced]
    assert sum(each["status"] == "open" for each in ends) <= 1
    seated = Counter(each["match"] for each in ends if each["match"])
    assert seated == dict.fromkeys(matches(hustings), 2)


def test_a_table_is_not_taken_once_a_seek_is_withdrawn(hustings, ada, ben, monkeypatch):
    sought, take = seek(ada), hustings.matchmaker.seeks.take

    def take_too_late(*arguments):
        hustings.matchmaker.withdraw_all(ada.id)
        return take(*arguments)

    monkeypatch.setattr(hustings.matchmaker.seeks, "take", take_too_late)
    assert (seek(ben)["status"], read(ada, sought)["status"]) == ("open", "cancelled")
    assert not matches(hustings)


@pytest.mark.parametrize("step", ["take", "create", "change"])
def test_a_worker_finishes_what_a_crash_interrupts(hustings, clock, ada, ben, step, monkeypatch):
    first = seek(ada)
    with monkeypatch.context() as broken:
        part = hustings.referee if step == "create" else hustings.matchmaker.seeks
        broken.setattr(part, step, failing)
        second = seek(ben)
        assert (second["status"], second["match"], read(ada, first)["match"]) == (
            "open",
            None,
            None,
        )
    pass_time(hustings, TAKER_MS)
    [match] = matches(hustings)
    assert read(ada, first)["match"] == read(ben, second)["match"] == match
    pass_time(hustings, JOIN_MS + 1000)
    assert leftovers(hustings) == []


def test_a_seek_that_is_taken_cannot_be_withdrawn(hustings, ada, ben, monkeypatch):
    sought = seek(ada)
    with monkeypatch.context() as broken:
        broken.setattr(hustings.referee, "create", failing)
        seek(ben)
        withdraw(ada, sought).problem(503, "unavailable")
    withdraw(ada, sought).problem(409, "wrong-status")
    assert match_of(ada, sought)["status"] == "waiting"


@pytest.mark.parametrize("step", ["load", "change"])
def test_a_seek_never_shows_a_match_that_has_lapsed(hustings, clock, ada, ben, step, monkeypatch):
    sought = seek(ada)
    ada.join(match := {"id": seek(ben)["match"]})
    run_timers(hustings.referee, clock.ms + JOIN_MS + 1000)
    assert ada.view(match)["status"] == "cancelled"
    with monkeypatch.context() as broken:
        part = hustings.referee if step == "load" else hustings.matchmaker.seeks
        broken.setattr(part, step, failing)
        ada.get(f"/v1/seeks/{sought['id']}").problem(503, "unavailable")
        withdraw(ada, sought).problem(503, "unavailable")
    assert read(ada, sought)["status"] == "open"


def test_work_that_keeps_failing_shows_in_health_and_metrics(
    hustings, clock, ada, ben, monkeypatch
):
    seek(ada), seek(ada, rated=True)
    with monkeypatch.context() as broken:
        broken.setattr(hustings.referee, "create", failing)
        seek(ben)
        for _ in range(SET_ASIDE_AFTER):
            pass_time(hustings, 4000)
        assert "`seeks` keeps failing on 1 item" in ada.get("/health").body.decode()
    pass_time(hustings, 10_000)
    hustings.store.metrics.send(hustings.store.redis)
    metrics = Metrics(hustings).text().decode()
    assert 'hustings_set_aside{consumer="seeks"} 0' in metrics
    assert "hustings_open_seeks 1" in metrics


@pytest.mark.parametrize("reply_is_kept", [True, False])
def test_a_retry_gets_the_same_seek_as_it_now_is(api, ada, ben, reply_is_kept, monkeypatch):
    if not reply_is_kept:
        monkeypatch.setattr(
            "events.store.idempotency.IdempotencyClaim.keep", lambda c, _: c.release()
        )
    first = keyed(ada).ok(201)
    assert keyed(ada).ok(201) == first
    match = seek(ben)["match"]
    again = keyed(ada)
    assert (again.json["match"], again.headers["Location"]) == (match, f"/v1/seeks/{first['id']}")
    assert api.items("/v1/seeks") == []


def restored(hustings, clock, file):
    hustings.store.redis.flushall()
    clock.ms += 3_600_000
    restore.restore(hustings.store, file.parent / "keys", file, lambda _: None)


def test_seeks_go_on_after_a_restore(hustings, clock, api, ada, ben, cat, tmp_path):
    waiting, gone, joined = seek(ada, rated=True), seek(ada, seats=3), seek(ada)
    withdraw(ada, gone)
    ada.join(match := {"id": seek(ben)["match"]})
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)
    restored(hustings, clock, tmp_path / "backup")

    pass_time(hustings, LIFE_MS // 2)
    assert [each["id"] for each in api.items("/v1/seeks")] == [waiting["id"]]
    assert (read(ada, gone)["status"], read(ada, joined)["match"]) == ("cancelled", match["id"])
    assert seek(cat, rated=True)["match"] == match_of(ada, waiting)["id"]
    pass_time(hustings, JOIN_MS - 1000)
    assert [each["id"] for each in api.items("/v1/seeks")] == [joined["id"]]


def test_seeks_matched_during_a_backup_are_matched_afresh(hustings, clock, ada, ben, tmp_path):
    first, late = seek(ada), []
    ada.create("me", "open")
    file = tmp_path / "backup"
    backup.back_up(hustings.store, hustings.keyring, file, lambda _: late.append(seek(ben)))
    restored(hustings, clock, file)
    pass_time(hustings, 1000)
    assert match_of(ada, first)["id"] == match_of(ben, late[0])["id"]
    assert len(matches(hustings)) == 2
