"""Seeks that are withdrawn, that expire, and whose match lapses."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from events.commands.removals import cancel_as_operator
from events.operations import heartbeat
from events.store import Store
from events.store.seeks.store import seek_channel
from events.times import stamp
from tests.clock import ManualClock
from tests.running import wait_until
from tests.seeks.seeking import (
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


def test_a_withdrawn_seek_is_never_matched_and_a_matched_one_stays(hustings, ada, ben):
    gone = seek(ada)
    assert [withdraw(ada, gone).status for _ in range(2)] == [204, 204]
    assert (read(ada, gone, wait=60)["status"], leftovers(hustings)) == ("cancelled", [])
    waiting = seek(ben)
    assert waiting["status"] == "open"
    matched = seek(ada)
    assert matched["match"] in withdraw(ben, waiting).problem(409, "wrong-status")["detail"]
    assert read(ben, waiting)["match"] == matched["match"]


@pytest.mark.parametrize("status", ["matched", "cancelled"])
def test_a_wait_is_woken(hustings, ada, ben, status, monkeypatch):
    monkeypatch.setattr("service.live.long_polls.LOOK_AGAIN_SECONDS", 60)
    sought = seek(ada)
    with ThreadPoolExecutor() as pool:
        held = pool.submit(read, ada, sought, wait=60)
        wait_until(lambda: hustings.store.redis.pubsub_numsub(seek_channel(sought["id"]))[0][1])
        seek(ben) if status == "matched" else withdraw(ada, sought)
        assert held.result(30)["status"] == status


def test_a_seek_expires_a_minute_after_its_last_wait(hustings, clock, ada):
    idle, kept = seek(ada), seek(ada, rated=True)
    assert idle["expires_at"] == stamp(clock.ms + LIFE_MS)
    pass_time(hustings, LIFE_MS - 1000)
    assert read(ada, idle) == idle
    assert read(ada, kept, wait=0.001)["expires_at"] == stamp(clock.ms + 1 + LIFE_MS)
    pass_time(hustings, LIFE_MS)
    assert [read(ada, each)["status"] for each in (idle, kept)] == ["expired", "open"]
    pass_time(hustings, 2000)
    assert (read(ada, kept)["status"], leftovers(hustings)) == ("expired", [])
    assert hustings.store.redis.ttl(f"seek:{{seeks}}:{kept['id']}") > 0


def test_an_outage_expires_nobody(hustings, clock, ada):
    sought = seek(ada)
    pass_time(hustings, 1000)
    clock.ms += 10 * LIFE_MS
    hustings.matchmaker.run_due()
    pass_time(hustings, LIFE_MS - 2000)
    assert read(ada, sought)["status"] == "open"
    pass_time(hustings, 4000)
    assert read(ada, sought)["status"] == "expired"


def test_a_partial_outage_is_no_unbroken_service(redis_url):

    store = Store(redis_url, clock=(clock := ManualClock()))
    heartbeat.beat(store, [0], queues_up=True)
    assert heartbeat.unbroken_service(store) == (0, clock.ms)
    clock.ms += 1000
    heartbeat.beat(store, [0], queues_up=False)
    assert heartbeat.unbroken_service(store) == (clock.ms, clock.ms)


@pytest.mark.parametrize("noticed_by", ["a worker", "a read"])
def test_whoever_joined_a_lapsed_match_keeps_their_place(
    hustings, clock, api, ada, ben, cat, noticed_by
):
    joined, absent, declined = (seek(player, seats=3) for player in (ada, ben, cat))
    lapsing = match_of(ada, joined)
    ada.join(lapsing)
    cat.act(lapsing, "leave").ok(201)
    run_timers(hustings.referee, clock.ms + JOIN_MS)
    later = seek(api.sign_up(), seats=3)
    if noticed_by == "a worker":
        pass_time(hustings, 1000)
    else:
        assert read(ada, joined)["status"] == "open"

    again = joined | {"expires_at": stamp(clock.ms + LIFE_MS)}
    assert api.items("/v1/seeks") == [again, later]
    assert (read(ben, absent)["status"], read(ben, absent)["match"]) == ("expired", None)
    assert read(cat, declined)["status"] == "cancelled"
    assert seek(ben, seats=3)["match"] == match_of(ada, joined)["id"] != lapsing["id"]


def test_a_match_that_had_started_puts_nobody_back(hustings, ada, ben):
    sought, _ = seek(ada), seek(ben)
    match = match_of(ada, sought)
    ada.join(match), ben.join(match)
    cancel_as_operator(hustings.referee, match["id"])
    assert read(ada, sought)["match"] == match["id"]


@pytest.mark.parametrize("how", ["deleted", "disabled"])
def test_a_closed_accounts_seeks_end_and_its_opponent_seeks_on(hustings, api, ada, ben, how):
    seek(ada), seek(ada, rated=True)
    sought = seek(ben)
    ada.join({"id": sought["match"]})
    if how == "deleted":
        assert ada.request("DELETE", "/v1/me").status == 204
    else:
        hustings.accounts.disable("Ada")
        hustings.clean_ups.withdraw(ada.id)
    while hustings.clean_ups.queue.retries.due():
        hustings.clean_ups.run_due()
    assert read(ben, sought)["status"] == "open"
    assert [each["id"] for each in api.items("/v1/seeks")] == [sought["id"]]
