"""Removing a seat and cancelling a match, as the verifier and a replay see them."""

from io import BytesIO

import pytest

from events.match import Match, play, proposals, removals, seating
from events.problem import Problem
from events.verify.parsing import read_export
from events.verify.report import verify
from games import registry
from tests.exports import KEY, exported
from tests.matches import ADA, BEN, CAT, answer, in_memory


def sound(pending):
    report = verify(read_export(BytesIO(exported(pending))), [KEY.jwk], [])
    assert report.sound, report.why
    assert Match.replayed(pending.events).seats == pending.match.seats
    return report


def later(pending, seq):
    return [(each["type"], each["actor"]["by"], each["v"]) for each in pending.events[seq:]]


@pytest.mark.parametrize("game", registry.every_version(), ids=lambda g: f"{g.key}-{g.version}")
def test_the_rules_treat_a_removal_as_a_resignation(game):
    resigned, removed = (in_memory(ADA, BEN, CAT, game=game) for _ in range(2))
    play.resign(resigned, 1)
    event = removals.remove(removed, BEN, removals.DISABLED)
    assert (event["v"], event["actor"]) == (2, {"by": "operator", "seat": 1})
    for pending in (resigned, removed):
        for _ in range(5):
            if 1 in pending.match.decisions:
                play.default_move(pending, "autopilot", pending.match.decisions[1])
            else:
                play.default_move(pending, "player", next(iter(pending.match.decisions.values())))
        play.resign(pending, 0)
    assert removed.match.result == resigned.match.result
    assert removed.match.result["winners"] == [2]
    assert any("remove a seat" in each for each in sound(removed).not_proved)


def test_only_a_tournaments_match_has_a_director():
    with pytest.raises(Problem, match="cannot remove"):
        removals.remove(in_memory(), ADA, removals.EXPELLED)
    pending = in_memory(tournament="0" * 26)
    removals.remove(pending, ADA, removals.EXPELLED)
    sound(pending)


def test_a_withdrawal_frees_an_open_seat_and_the_match_waits_on():
    pending = in_memory("me", "open", "open")
    seq = seating.join(pending, BEN, 1, "ab" * 32)["seq"]
    for _ in range(2):
        removals.withdraw(pending, BEN, removals.DELETED_BY_OWNER)
    assert later(pending, seq) == [("seat.removed", "server", 2)]
    seating.join(pending, CAT, 1, None)
    seating.join(pending, "dan", 2, None)
    seating.start_if_full(pending)
    removals.cancel_as_operator(pending)
    sound(pending)


@pytest.mark.parametrize("gone", [ADA, BEN])
def test_a_match_cannot_wait_for_its_host_or_for_a_kept_seat(gone):
    pending = in_memory("open", BEN, "link")
    removals.withdraw(pending, gone, removals.DELETED_BY_OPERATOR)
    assert later(pending, -1) == [("match.cancelled", "operator", 2)]
    sound(pending)


def test_the_operator_cancels_a_match_in_play_though_it_is_paused():
    pending = in_memory()
    answer(pending)
    for seat in (0, 1):
        proposals.propose(pending, seat, "pause")
    proposals.settle(pending)
    removals.cancel_as_operator(pending)
    match = pending.match
    assert (match.status, match.result, match.decisions) == ("cancelled", None, {})
    assert proposals.settle(pending) is None
    sound(pending)
