import pytest

from events.match import play
from events.problem import Problem
from tests.matches import ADA, BEN, CAT, answer, drafted, first_decision


def turns_of_seat_0(draft, *ways):
    """Seat 0 takes its next turns in these ways, while all else is answered."""
    for way in ways:
        while (ask := first_decision(draft.match).ask).seat != 0 or ask.reaction:
            answer(draft)
        play.default_move(draft, way, first_decision(draft.match))
    return draft.match.chairs[0].status


@pytest.mark.parametrize(
    ("limit", "ways", "status"),
    [
        (2, ["timeout", "timeout"], "forfeited"),
        (2, ["timeout", "player", "timeout"], "playing"),
        (None, ["timeout"] * 4, "playing"),
    ],
)
def test_only_timeouts_in_a_row_forfeit_a_seat(limit, ways, status):
    assert turns_of_seat_0(drafted(ADA, BEN, CAT, forfeit_after=limit), *ways) == status


def test_a_bot_never_forfeits():
    assert turns_of_seat_0(drafted("bot:random", BEN, forfeit_after=1), "timeout") == "playing"


def test_each_decision_runs_on_its_own_clock_and_keeps_its_id(haggle):
    draft = drafted(game=haggle, at=0, move_seconds=60, reaction_seconds=5, bank_seconds=1)
    turn, heckle = draft.match.decisions.values()
    assert (turn.deadline, heckle.deadline) == (61_000, 6000)
    draft.at = 3000
    play.default_move(draft, "player", heckle)
    assert draft.match.decisions == {0: turn}


def test_credit_covers_only_the_time_for_which_a_decision_was_open():
    draft = drafted(at=10_000, move_seconds=60)
    play.credit(draft, 5000, 14_000)
    assert first_decision(draft.match).deadline == 74_000


def test_a_seat_resigns_once_and_the_last_one_left_wins():
    draft = drafted(ADA, BEN, CAT)
    play.resign(draft, 0)
    with pytest.raises(Problem, match="already resigned"):
        play.resign(draft, 0)
    assert play.resign(draft, 2)["data"]["result"]["winners"] == [1]
    assert (draft.match.status, draft.match.decisions) == ("finished", {})
