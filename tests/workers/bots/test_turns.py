import pytest
from structlog.testing import capture_logs

from events import times
from events.match import chance, play, seating
from events.store import timers
from events.store.keys import partition_of
from events.store.referee import Referee, bot_lane
from games import registry
from games.shapes import plain
from projections.views import game_view
from tests.events.haggle import Offer
from tests.matches import (
    ADA,
    BEN,
    CAT,
    SEED,
    aged,
    answer,
    choices,
    first_decision,
    in_memory,
    logged,
    reacting,
    started,
)
from workers.bots import levels
from workers.jobs import Jobs

BOTS = ("bot:random", "bot:heuristic")
FOR_EVER = 60_000


def job(referee, match, run_ms=0):
    """Runs a job, and returns the moves made since `match`."""
    Jobs(referee, 20).bots({match.id: referee.store.clock.now()}, run_ms)
    return [event for event in logged(referee, match, "move.made") if event["seq"] > match.seq]


def due_at(referee, match):
    key = timers.lane_key(partition_of(match.id), bot_lane(match))
    return referee.store.redis.zscore(key, match.id)


@pytest.fixture
def staged(monkeypatch):
    """Makes the level `staged` do something first, and then play at random or as that says."""

    def stage(act):
        def bot(*question):
            return act(*question) or levels.at_random(*question)

        monkeypatch.setitem(levels.RULES_OF_THUMB, "staged", bot)

    return stage


@pytest.mark.parametrize("level", levels.LEVELS)
def test_a_practice_match_is_played_the_same_whatever_else_its_log_holds(referee, level):
    def story(detour, seed=SEED):
        match = started(referee, f"bot:{level}", "open", seed=seed)
        for _ in range(detour):
            referee.submit(match.id, lambda pending: seating.join(pending, BEN, 1, None) and None)
            referee.submit(match.id, lambda pending: seating.leave(pending, BEN) and None)
        referee.submit(match.id, lambda pending: seating.join(pending, BEN, 1, None) and None)
        referee.submit(match.id, seating.start_if_full)
        for _ in range(10):
            job(referee, match, FOR_EVER)
            referee.submit(match.id, answer)
        return [event["data"]["move"] for event in logged(referee, match, "move.made")]

    assert story(0) == story(1) != story(0, seed="77" * 32)


def test_a_bots_seed_is_none_of_the_matchs_secrets():
    seeds = {levels.bot_seed(SEED, seat, n).hex() for seat in range(6) for n in range(50)}
    secrets = {SEED, chance.commitment(SEED), chance.match_key(SEED, [None, None]).hex()}
    assert len(seeds) == 300
    assert not seeds & (secrets | {chance.salt(SEED, seq) for seq in range(50)})


def test_a_bot_is_given_its_seats_view(referee, staged):
    seen = []
    staged(lambda game, view, ask, chance: seen.append(view))
    match = started(referee, "bot:staged", BEN)
    job(referee, match)
    assert seen == [game_view(match, 0)]


def test_a_run_holds_its_match_until_its_last_move(referee, staged):
    held = []
    staged(lambda *_: held.append(due_at(referee, match) > referee.store.clock.now()))
    match = started(referee, "bot:staged", "bot:staged")

    [only] = job(referee, match, run_ms=0)
    assert due_at(referee, match) == times.millis(only["at"])

    job(referee, match, FOR_EVER)
    assert referee.load(match.id).over
    assert held[:4] == [False, False, True, True]


def test_a_bot_waits_for_its_delay_but_never_runs_out_of_time_for_it(referee):
    slow = {"bot_delay_ms": 60_000, "move_seconds": 40}
    assert job(referee, aged(referee, 0, *BOTS, **slow), FOR_EVER) == []
    assert len(job(referee, aged(referee, 20_000, *BOTS, **slow), FOR_EVER)) == 1


def test_the_autopilot_plays_default_moves_for_a_seat_that_resigned(referee):
    # Version 2 skips the turns of a seat that has left.
    match = started(referee, ADA, BEN, CAT, game=registry.find("campaign-secrets", 1))
    match = referee.submit(match.id, lambda pending: play.resign(pending, 0) and None).head

    [event] = job(referee, match)

    assert event["actor"] == {"by": "autopilot", "seat": 0}
    default = match.game.default(match.state, first_decision(match).ask)
    assert event["data"]["move"] == plain(default)


def test_a_second_worker_leaves_a_decision_to_the_one_that_is_thinking(referee, staged):
    second = []
    staged(lambda *_: second.append(job(Referee(referee.store), match)))
    match = started(referee, "bot:staged", BEN)

    [event] = job(referee, match)

    assert second == [[]]
    assert event["actor"]["by"] == "bot"


def test_a_move_is_dropped_if_its_decision_closed_while_the_bot_thought(referee, staged):
    def time_out(pending):
        play.default_move(pending, "timeout", first_decision(pending.match))

    staged(lambda *_: Referee(referee.store).submit(match.id, time_out) and None)
    match = started(referee, "bot:staged", BEN)

    assert {event["actor"]["by"] for event in job(referee, match)} == {"timeout"}


def test_a_move_counts_if_another_seat_answered_while_the_bot_thought(referee, staged):
    def two_asked(match):
        return reacting(match) and set(match.decisions) == {1, 2}

    def cat_answers(pending):
        play.default_move(pending, "player", pending.match.decisions[2])

    staged(lambda *_: Referee(referee.store).submit(match.id, cat_answers) and None)
    match = aged(referee, 0, ADA, "bot:staged", CAT, until=two_asked)

    assert [event["actor"]["by"] for event in job(referee, match)] == ["player", "bot"]


def out_of_place(game, view, ask, chance):
    """A well-formed move that answers another kind of decision."""
    pending = in_memory()
    while not reacting(pending.match):
        answer(pending, pending.match.seq)
    return choices(pending.match)[0]


@pytest.mark.parametrize(
    ("act", "error"),
    [
        (out_of_place, "Refusal"),
        (lambda *_: {"type": "no-such-move"}, "ValidationError"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_failed_move_is_logged_and_replaced_by_the_default(referee, staged, act, error):
    staged(act)
    match = started(referee, "bot:staged", BEN)

    with capture_logs() as lines:
        [event] = job(referee, match)

    assert event["actor"] == {"by": "autopilot", "seat": 0}
    assert [(line["event"], line["error"]) for line in lines] == [("bot failed", error)]


def offered(referee, haggle, level):
    """Ada has made an offer to a bot, which also has a decision open."""
    match = started(referee, ADA, f"bot:{level}", game=haggle)
    return referee.submit(match.id, lambda d: play.move(d, "player", 0, Offer()) and None).head


def told(events):
    return [(event["actor"]["by"], event["data"]["move"]["type"]) for event in events]


def test_a_bot_answers_an_offer_before_its_decision(referee, haggle):
    events = job(referee, offered(referee, haggle, "heuristic"), FOR_EVER)
    assert told(events)[:2] == [("bot", "accept"), ("bot", "pass")]
    assert events[0]["data"]["decision"] is None


def test_an_offer_that_a_bot_fails_on_does_not_block_its_decision(referee, haggle, staged):
    staged(lambda game, view, ask, chance: ask.kind == "offer" and 1 / 0)
    assert told(job(referee, offered(referee, haggle, "staged")))[0] == ("bot", "pass")


def test_a_bot_cannot_stall_by_making_offers_in_place_of_a_decision(referee, haggle, staged):
    staged(lambda *_: Offer())
    match = started(referee, "bot:staged", BEN, game=haggle)
    assert told(job(referee, match)) == [("autopilot", "pass")]
