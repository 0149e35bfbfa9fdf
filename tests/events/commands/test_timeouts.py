import pytest
from structlog.testing import capture_logs

from events import times
from events.operations import heartbeat
from events.store.event_store import MATCHES
from events.store.keys import heartbeat_key, outages_key, partition_of
from events.store.referee import Referee
from games.shapes import plain
from tests.matches import ADA, BEN, CAT, aged, first_decision, logged, reacting
from tests.timers import run_timers
from workers.failing_jobs import FailingJobs
from workers.jobs import Jobs


def beat(referee):
    heartbeat.beat(referee.store, referee.store.partitions)


def last_beat(referee, match, ms_ago):
    referee.store.redis.set(
        heartbeat_key(partition_of(match.id)), referee.store.clock.now() - ms_ago
    )


def job(referee, *matches, at=None):
    """Runs a job, and returns what it added to the last match's log."""
    Jobs(referee, 20).timeouts({match.id: at or referee.store.clock.now() for match in matches})
    return logged(referee, matches[-1])[matches[-1].seq :]


def test_the_default_move_is_played_once_however_often_the_job_runs(referee):
    match = aged(referee, 61_000, move_seconds=60)
    decision = first_decision(match)
    beat(referee)

    job(referee, match)
    [event] = job(Referee(referee.store), match)

    assert event["actor"] == {"by": "timeout", "seat": 0}
    assert event["data"]["decision"] == decision.id
    assert event["data"]["move"] == plain(match.game.default(match.state, decision.ask))


def test_no_timeout_is_early_even_if_the_job_says_that_it_is_time(referee):
    match = aged(referee, 0, move_seconds=60)
    beat(referee)
    assert job(referee, match, at=referee.store.clock.now() + 120_000) == []


def test_every_overdue_reaction_is_taken_on_the_reaction_clock(referee):
    match = aged(referee, 11_000, ADA, BEN, CAT, until=reacting, reaction_seconds=10)
    beat(referee)

    events = job(referee, match)

    assert [e["data"]["decision"] for e in events] == [d.id for d in match.decisions.values()]
    assert [seat_state.timeouts_in_a_row for seat_state in referee.load(match.id).seats] == [
        0,
        0,
        0,
    ]


@pytest.mark.parametrize(("age", "timeouts", "bank"), [(61_000, 0, 30_000), (91_000, 1, 0)])
def test_the_bank_is_spent_before_a_timeout(referee, age, timeouts, bank):
    match = aged(referee, age, move_seconds=60, bank_seconds=30)
    beat(referee)
    assert len(job(referee, match)) == timeouts
    assert referee.load(match.id).seats[0].bank_ms == bank


def test_a_forfeit_ends_a_match_of_two(referee):
    match = aged(referee, 61_000, move_seconds=60, forfeit_after=1)
    beat(referee)

    [event] = job(referee, match)

    assert event["data"]["forfeited"] is True
    assert event["data"]["result"]["winners"] == [1]
    assert referee.load(match.id).seats[0].status == "forfeited"


@pytest.mark.parametrize("ms_ago", [None, 45_000, 20_000])
def test_nothing_is_taken_while_the_api_is_down(referee, ms_ago):
    match = aged(referee, 90_000, move_seconds=60)
    if ms_ago:
        last_beat(referee, match, ms_ago)
    assert job(referee, match) == []


def test_an_outage_is_credited_once_in_place_of_the_timeout(referee):
    match = aged(referee, 90_000, move_seconds=60)
    last_beat(referee, match, 70_000)
    beat(referee)

    job(referee, match)
    [credit] = job(Referee(referee.store), match, at=referee.store.clock.now() + 120_000)

    assert credit["type"] == "clock.credited"
    lost = times.millis(credit["data"]["to"]) - times.millis(credit["data"]["from"])
    was, now = first_decision(match), first_decision(referee.load(match.id))
    assert lost >= 70_000
    assert (now.id, now.deadline) == (was.id, was.deadline + lost)


def test_a_deadline_that_is_past_even_with_its_credit_times_out(referee):
    match = aged(referee, 90_000, move_seconds=60)
    last_beat(referee, match, 10_000)
    beat(referee)
    assert [event["type"] for event in job(referee, match)] == ["clock.credited", "move.made"]


def test_one_bad_match_does_not_spoil_a_batch(referee):
    bad, good = (aged(referee, 61_000, move_seconds=60) for _ in range(2))
    referee.store.redis.xadd(MATCHES.log_key(bad.id), {"event": "{}"}, id=bad.seq + 1)
    beat(referee)

    with capture_logs() as lines:
        assert len(job(referee, bad, good)) == 1

    assert [(line["event"], line["match"]) for line in lines] == [("job failed", bad.id)]


def test_a_job_that_always_fails_is_tried_less_often_and_counted(referee, clock):
    bad, failing = aged(referee, 61_000, move_seconds=60), FailingJobs(referee.log)
    entry = referee.store.redis.xadd(MATCHES.log_key(bad.id), {"event": "{}"}, id=bad.seq + 1)
    with capture_logs() as lines:
        for _ in range(100):
            run_timers(referee, clock.ms + 3000)
    assert 10 <= len(lines) <= 13
    assert failing.retries.count_set_aside() == 1

    referee.store.redis.xdel(MATCHES.log_key(bad.id), entry)
    failing.forget_solved()
    assert failing.retries.count_set_aside() == 0


def test_while_the_queues_are_down_a_bot_loses_no_time(referee, clock):
    match, store = aged(referee, 0, "bot:random", BEN, move_seconds=5), referee.store
    for _ in range(5):
        heartbeat.beat(store, store.partitions, queues_up=False)
        clock.ms += 2000
    heartbeat.beat(store, store.partitions, queues_up=False)
    assert job(referee, match) == []

    heartbeat.beat(store, store.partitions, queues_up=True)

    assert [event["type"] for event in job(referee, match)] == ["clock.credited"]
    assert first_decision(referee.load(match.id)).deadline == clock.ms + 5000


def test_an_outage_within_a_partial_one_is_credited_once(referee, clock):
    match, store = aged(referee, 0, move_seconds=5), referee.store
    for ms, queues_up in [(0, False), (2000, False), (9000, False), (2000, True)]:
        clock.ms += ms
        heartbeat.beat(store, store.partitions, queues_up=queues_up)
    assert len(job(referee, match)) == 1
    assert first_decision(referee.load(match.id)).deadline == clock.ms + 5000


def test_only_the_newest_outages_are_kept(referee, clock, monkeypatch):
    monkeypatch.setattr(heartbeat, "OUTAGES_KEPT", 3)
    for _ in range(10):
        clock.ms += 5000
        beat(referee)
    kept = referee.store.redis.zrange(outages_key(0), 0, -1, withscores=True)
    assert [ended for _, ended in kept] == [clock.ms - 10_000, clock.ms - 5000, clock.ms]


def test_a_log_that_is_too_long_for_more_credit_still_times_out(referee, monkeypatch):
    match = aged(referee, 90_000, move_seconds=60)
    for bound in ("LAST_OPTIONAL", "LAST_MOVE", "LAST_CREDIT"):
        monkeypatch.setattr(f"events.match.log_size.{bound}", match.seq)
    last_beat(referee, match, 70_000)
    beat(referee)
    assert [event["actor"]["by"] for event in job(referee, match)] == ["timeout"]
