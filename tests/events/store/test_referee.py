from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from events.problem import Problem
from events.store.event_store import MATCHES
from events.store.keys import heartbeat_key, partition_of
from events.store.referee import Referee
from tests.matches import ADA, aged, agreed, answer, choices, first_decision, logged, started


def test_referees_that_race_write_one_chain_with_every_confirmed_move(referee):
    match = started(referee)

    def play(pick):
        own = Referee(referee.store)
        return [own.submit(match.id, partial(answer, pick=pick)) for _ in range(5)]

    with ThreadPoolExecutor(2) as pool:
        made = [each for run in pool.map(play, range(2)) for each in run if each.fresh]

    log = logged(referee, match)
    assert sorted((each.events[0] for each in made), key=lambda e: e["seq"]) == log[match.seq :]
    assert [event["prev"] for event in log[1:]] == [event["hash"] for event in log[:-1]]


def test_a_referee_that_loses_the_head_decides_again(referee):
    match, seen = started(referee), []

    def overtaken_once(pending):
        seen.append(pending.match.seq)
        if len(seen) == 1:
            Referee(referee.store).submit(match.id, partial(answer, pick=1))
        answer(pending)

    recorded = referee.submit(match.id, overtaken_once)

    assert seen == [match.seq, match.seq + 1]
    assert recorded.head.state == referee.replay(match.id).state


@pytest.mark.parametrize("through", ["load", "submit"])
def test_a_kept_state_that_is_not_the_logs_is_dropped(referee, through):
    match = started(referee)
    referee.store.redis.delete(MATCHES.log_key(match.id))
    other = Referee(referee.store)
    other.create(match.id, agreed("bot:random", "bot:random", seed="77" * 32))
    while other.load(match.id).seq < match.seq:
        other.submit(match.id, answer)

    now = referee.load(match.id) if through == "load" else referee.submit(match.id, answer).head

    assert (now.hash, now.state) == (other.load(match.id).hash, other.load(match.id).state)


def test_an_announced_event_is_read_only_if_others_have_been_missed(referee, monkeypatch):
    match, other, reads = started(referee), Referee(referee.store), []
    read = other.log.read
    other.load(match.id)
    monkeypatch.setattr(other.log, "read", lambda *args: reads.append(1) or read(*args))
    first, _, third = (referee.submit(match.id, answer) for _ in range(3))
    for recorded, total in ((first, 0), (first, 0), (third, 1)):
        loaded = other.load_after(match.id, recorded.events[-1])
        assert (loaded.state, loaded.hash) == (recorded.head.state, recorded.head.hash)
        assert len(reads) == total


def test_a_refusal_is_checked_against_the_head(referee, send):
    match = started(referee)
    head = Referee(referee.store).submit(match.id, answer).head
    decision = first_decision(head)

    made = send(match.id, head.seats[decision.ask.seat].player, decision.id, choices(head)[0])

    assert (made.fresh, made.match.seq) == (True, head.seq + 1)


def test_a_command_that_fails_half_way_leaves_the_kept_state_alone(referee):
    match = started(referee)

    with pytest.raises(ZeroDivisionError):
        referee.submit(match.id, lambda pending: answer(pending) or 1 / 0)

    kept = referee.recent(match.id)
    assert (kept.seq, kept.state) == (match.seq, referee.replay(match.id).state)


def test_creating_an_id_again_gives_the_match_that_has_it(referee):
    match = started(referee)
    again = referee.create(match.id, agreed(seed="77" * 32))
    assert (again.fresh, again.head.hash) == (False, match.hash)


@pytest.mark.parametrize("match_id", ["", "*", "0" * 26, "0" * 26 + "\n"])
def test_an_unknown_match_is_not_found(referee, match_id):
    with pytest.raises(Problem) as refused:
        referee.submit(match_id, answer)
    assert refused.value.code == "not-found"


def test_a_slow_move_is_paid_for_from_the_bank(referee, send):
    match = aged(referee, 70_000, move_seconds=60, bank_seconds=300)
    after = send(match.id, ADA, first_decision(match).id, choices(match)[0]).match
    assert after.seats[0].bank_ms == 360_000 - (after.at - match.at)


def test_the_first_move_after_an_outage_loses_nothing_from_its_bank(referee, send):
    match = aged(referee, 70_000, move_seconds=60, bank_seconds=300)
    referee.store.redis.set(
        heartbeat_key(partition_of(match.id)), referee.store.clock.now() - 60_000
    )

    after = send(match.id, ADA, first_decision(match).id, choices(match)[0]).match

    assert after.seats[0].bank_ms == 300_000
    assert len(logged(referee, match, "clock.credited")) == 1


def test_tails_read_together_load_as_each_would_alone(referee):
    moved, overtaken, broken = (started(referee) for _ in range(3))
    other = Referee(referee.store)
    unknown = started(other)
    for match in (moved, overtaken):
        other.submit(match.id, answer)
    referee.store.redis.set(MATCHES.log_key(broken.id), "no stream")

    tails = referee.tails(each.id for each in (moved, overtaken, broken, unknown))
    for _ in range(2):
        referee.submit(overtaken.id, answer)

    assert set(tails) == {moved.id, overtaken.id}
    for match_id, tail in tails.items():
        assert referee.load(match_id, tail).hash == referee.replay(match_id).hash
