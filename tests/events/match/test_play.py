import pytest

from events.match import play
from events.problem import Problem
from tests.matches import ADA, BEN, CAT, answer, first_decision, in_memory


def turns_of_seat_0(pending, *ways):
    """Seat 0 takes its next turns in these ways, while all else is answered."""
    for way in ways:
        while (ask := first_decision(pending.match).ask).seat != 0 or ask.reaction:
            answer(pending)
        play.default_move(pending, way, first_decision(pending.match))
    return pending.match.seats[0].status


@pytest.mark.parametrize(
    ("limit", "ways", "status"),
    [
        (2, ["timeout", "timeout"], "forfeited"),
        (2, ["timeout", "player", "timeout"], "playing"),
        (None, ["timeout"] * 4, "playing"),
    ],
)
def test_only_timeouts_in_a_row_forfeit_a_seat(limit, ways, status):
    assert turns_of_seat_0(in_memory(ADA, BEN, CAT, forfeit_after=limit), *ways) == status


def test_a_bot_never_forfeits():
    assert turns_of_seat_0(in_memory("bot:random", BEN, forfeit_after=1), "timeout") == "playing"


def test_each_decision_runs_on_its_own_clock_and_keeps_its_id(haggle):
    pending = in_memory(game=haggle, at=0, move_seconds=60, reaction_seconds=5, bank_seconds=1)
    turn, heckle = pending.match.decisions.values()
    assert (turn.deadline, heckle.deadline) == (61_000, 6000)
    pending.at = 3000
    play.default_move(pending, "player", heckle)
    assert pending.match.decisions == {0: turn}


def test_credit_covers_only_the_time_for_which_a_decision_was_open():
    pending = in_memory(at=10_000, move_seconds=60)
    play.credit(pending, 5000, 14_000)
    assert first_decision(pending.match).deadline == 74_000


def test_a_seat_resigns_once_and_the_last_one_left_wins():
    pending = in_memory(ADA, BEN, CAT)
    play.resign(pending, 0)
    with pytest.raises(Problem, match="already resigned"):
        play.resign(pending, 0)
    assert play.resign(pending, 2)["data"]["result"]["winners"] == [1]
    assert (pending.match.status, pending.match.decisions) == ("finished", {})
