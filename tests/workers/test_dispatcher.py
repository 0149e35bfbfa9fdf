from dataclasses import replace

import pytest
from rq import Queue
from rq.serializers import JSONSerializer

from events.operations import heartbeat
from events.store import timers
from events.store.keys import heartbeat_key, partition_of
from events.store.timers import LEASE_MS
from tests.matches import BEN, aged, agreed, logged, seat_the_invited
from tests.running import wait_until
from workers.dispatcher import LONG_RUN_MS, ROUTES, SHORT_RUN_MS, Dispatcher

BOTS = ("bot:random", "bot:random")


@pytest.fixture
def dispatcher(referee, redis_url):
    return Dispatcher(referee.store, redis_url)


def settle(dispatcher):
    """Steps until it wants to rest, which fails if it would spin."""
    assert any(dispatcher.step() > 0 for _ in range(40))


def queue(referee, name):
    return Queue(name, connection=referee.store.redis, serializer=JSONSerializer)


def named(referee, name):
    return [match for job in queue(referee, name).jobs for match in job.args[0]]


def test_a_lease_only_postpones_and_keeps_other_dispatchers_off(referee, dispatcher, redis_url):
    match = aged(referee, 0, "bot:random", BEN)

    settle(dispatcher)
    settle(Dispatcher(referee.store, redis_url))

    [job] = queue(referee, "bots").jobs
    score = referee.store.redis.zscore(timers.lane_key(partition_of(match.id), "bots"), match.id)
    assert score == job.args[0][match.id] + LEASE_MS
    assert len(logged(referee, match)) == match.seq


def test_nothing_is_leased_before_its_time(referee, dispatcher):
    aged(referee, 0, *BOTS, bot_delay_ms=60_000)
    heartbeat.beat(referee.store, referee.store.partitions)
    settle(dispatcher)
    assert named(referee, "slow-bots") == named(referee, "timeouts") == []


def test_bots_alone_never_fill_the_queue_against_people(referee, dispatcher):
    alone = [aged(referee, 5000, *BOTS).id for _ in range(10)]
    settle(dispatcher)
    watched = aged(referee, 0, "bot:search", BEN)
    dispatcher.step(1)

    first, second = queue(referee, "slow-bots").jobs
    assert (next(iter(first.args[0])) in alone, list(second.args[0])) == (True, [watched.id])
    assert (first.kwargs, second.kwargs) == ({"run_ms": LONG_RUN_MS}, {"run_ms": SHORT_RUN_MS})


def test_people_go_before_bots_alone_that_have_waited_longer(referee, dispatcher):
    aged(referee, 5000, *BOTS)
    watched = aged(referee, 0, "bot:search", BEN)
    settle(dispatcher)
    assert named(referee, "slow-bots") == [watched.id]


def test_a_quick_bot_never_queues_behind_a_search(referee, dispatcher):
    for _ in range(5):
        aged(referee, 5000, "bot:search", "bot:search", BEN)
    quick = aged(referee, 0, "bot:heuristic", BEN)
    settle(dispatcher)
    assert named(referee, "bots") == [quick.id]


@pytest.mark.parametrize(("level", "name"), [("heuristic", "bots"), ("search", "slow-bots")])
def test_accounts_take_turns_however_many_matches_one_has(referee, dispatcher, level, name):
    def match_of(creator):
        terms = replace(agreed(f"bot:{level}", BEN), created_by=creator)
        match = referee.create(referee.store.new_match_id(), terms).head
        return referee.submit(match.id, seat_the_invited).head.id

    def next_jobs():
        queue(referee, name).empty()
        dispatcher.step(1)
        settle(dispatcher)
        return named(referee, name)

    flood = {match_of("greedy") for _ in range(6)}
    served = next_jobs()
    modest = match_of("modest")

    first, *others = next_jobs()
    assert first == modest
    served += others
    while len(served) < len(flood):
        served += next_jobs()
    assert set(served) == flood


@pytest.mark.parametrize("said", ["hello", "-1", "999", "9" * 5000, b"\xff", ""])
def test_another_programs_message_on_our_channel_is_ignored(referee, dispatcher, said):
    settle(dispatcher)
    assert referee.store.redis.publish("due", said) >= 1
    match = aged(referee, 0, "bot:random", BEN)
    wait_until(lambda: dispatcher.step(1) >= 0 and named(referee, "bots") == [match.id])


def test_a_partition_that_cannot_be_leased_holds_up_no_other(referee, dispatcher):
    match = aged(referee, 0, "bot:random", BEN)
    broken = (partition_of(match.id) + 1) % len(referee.store.partitions)
    referee.store.redis.set(timers.lane_key(broken, "bots"), "not a sorted set")
    settle(dispatcher)
    assert named(referee, "bots") == [match.id]


def test_timeouts_go_in_batches_as_a_short_queue_drains(referee, dispatcher):
    matches = [aged(referee, 61_000, move_seconds=60).id for _ in range(120)]
    heartbeat.beat(referee.store, referee.store.partitions)
    handed, jobs = [], 0

    while len(handed) < len(matches):
        settle(dispatcher)
        waiting = queue(referee, "timeouts")
        assert 0 < waiting.count <= ROUTES["timeouts"].depth
        handed, jobs = handed + named(referee, "timeouts"), jobs + waiting.count
        waiting.empty()

    assert sorted(handed) == sorted(matches)
    assert jobs < 20


def test_a_stale_heartbeat_holds_timeouts_back_with_no_spinning(referee, dispatcher):
    match = aged(referee, 61_000, move_seconds=60)
    referee.store.redis.set(
        heartbeat_key(partition_of(match.id)), referee.store.clock.now() - 10_000
    )

    assert dispatcher.step() >= 0.25
    assert named(referee, "timeouts") == []

    heartbeat.beat(referee.store, referee.store.partitions)
    dispatcher.step(1)
    assert named(referee, "timeouts") == [match.id]
