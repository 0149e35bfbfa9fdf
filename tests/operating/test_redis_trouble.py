"""A Redis that is down, full or read-only."""

import pytest

from events.store import Store
from events.store.timers import OUTAGE_MS
from events.times import millis, now
from service.local.own_redis import OwnRedis
from tests.redises import free_port
from tests.running import Running, wait_for_health, wait_until
from tests.service.client import answer, at, next_to_move, over_the_wire, wanted

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("trouble")) as service:
        yield service, over_the_wire(service.url), Store(OwnRedis(service.data).url).redis


def refuse_writes_during_a_decision(redis, trouble, players):
    """Returns the player to move and their view. If time runs out first, tries a longer clock."""
    for seconds in (4, 12, 36):
        started = players[0].start(players[1], clock={"move_seconds": seconds})
        if trouble == "full":
            redis.config_set("maxmemory", 1)
        else:
            redis.replicaof("127.0.0.1", free_port())
        mover, view = next_to_move(players[0].view(started), players)
        if mover and all(now() < millis(asked["deadline"]) for asked in view["waiting_for"]):
            return mover, view
        accept_writes(redis)
    pytest.fail("The clock ran out before the trouble began, every time.")


def accept_writes(redis):
    redis.config_set("maxmemory", 0)
    redis.replicaof("no", "one")


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_redis_that_takes_no_writes_gives_503_and_costs_nobody_time(own, trouble):
    _, wire, redis = own
    players = [wire.sign_up(), wire.sign_up()]
    try:
        mover, view = refuse_writes_during_a_decision(redis, trouble, players)
        back = max(millis(view["decision"]["deadline"]), now() + OUTAGE_MS)
        refused = mover.act(view, "moves", **answer(view))
        assert refused.problem(503, "unavailable")
        assert refused.headers["Retry-After"] == "1"
        assert wire.get("/health").problem(503, "unavailable")["down"] == ["redis"]
        assert mover.view(view) == view
        wait_until(lambda: now() > back + 500)
    finally:
        accept_writes(redis)
    mover.view(view, after=view["seq"], wait=30)
    assert mover.events(view, after=view["seq"])[0]["type"] == "clock.credited"
    wait_for_health(wire)
    bots = mover.create("bot", "bot")
    wait_until(lambda: mover.view(bots)["status"] == "finished")


def test_near_the_memory_limit_only_running_matches_go_on(own):
    _, wire, redis = own
    ada = wire.sign_up()
    view = ada.create("me", "bot", first_seat=0)
    redis.set("proj:ballast", b"x" * 50_000_000)
    redis.config_set("maxmemory", int(redis.info("memory")["used_memory"] * 1.05))
    try:
        refused = ada.post("/v1/matches", **wanted("me", "bot")).problem(503, "unavailable")
        assert "nearly full" in refused["detail"]
        ada.move(view)
        ada.act(view, "resign").ok(201)
        ada.post(at(view, "rematch")).problem(503, "unavailable")
    finally:
        redis.config_set("maxmemory", 0)
        redis.delete("proj:ballast")
    ada.post(at(view, "rematch")).ok(201)
