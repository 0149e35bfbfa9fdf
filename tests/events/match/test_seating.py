import pytest

from events.commands.invite_codes import InviteCodes
from events.match import Match, seating
from events.match.pending_events import PendingEvents
from events.problem import Problem
from tests.matches import ADA, BEN, CAT, agreed, in_memory


def convened(*seats):
    pending = PendingEvents(Match("0" * 26, agreed(*seats)), 0)
    seating.convene(pending)
    return pending


def test_a_match_that_awaits_nobody_starts_as_it_is_created():
    kinds = [event["type"] for event in convened("me", "bot:random").events]
    assert kinds == ["match.created", "seat.joined", "match.started"]


def test_a_player_gets_their_invitation_and_anyone_else_the_first_open_seat():
    match = convened("me", "link", "open", BEN).match
    assert (seating.seat_for(match, BEN), seating.seat_for(match, CAT)) == (3, 2)


def test_the_last_join_starts_the_match():
    pending = convened("me", "open", "open")
    for seat, player, status in [(2, BEN, "waiting"), (1, CAT, "playing")]:
        seating.join(pending, player, seat, None)
        seating.start_if_full(pending)
        assert pending.match.status == status


def test_a_seat_that_is_given_up_keeps_nothing_of_its_player():
    pending = convened("me", "open", "open")
    seating.join(pending, BEN, 1, "ab" * 32)
    seating.leave(pending, BEN)
    assert pending.match.seats[1].entropy is None
    assert seating.seat_for(pending.match, CAT) == 1


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (lambda pending: seating.join(pending, CAT, 0, None), "seat-taken"),
        (lambda pending: seating.join(pending, ADA, 1, None), "seat-taken"),
        (lambda pending: seating.join(pending, CAT, 3, None), "seat-taken"),
        (lambda pending: seating.join(pending, CAT, 2, None), "forbidden"),
        (lambda pending: seating.join(pending, BEN, 1, None), "forbidden"),
        (lambda pending: seating.join(pending, CAT, 4, None), "invalid"),
        (lambda pending: seating.join(pending, CAT, -1, None), "invalid"),
        (lambda pending: seating.leave(pending, CAT), "forbidden"),
        (lambda pending: seating.cancel(pending, BEN), "forbidden"),
        (lambda pending: [seating.leave(pending, BEN) for _ in range(2)], "wrong-status"),
    ],
)
def test_refusals_while_waiting(act, code):
    with pytest.raises(Problem) as refused:
        act(convened("me", "open", BEN, "bot:random"))
    assert refused.value.code == code


@pytest.mark.parametrize("act", [seating.leave, seating.cancel])
def test_nobody_leaves_or_cancels_once_play_has_started(act):
    with pytest.raises(Problem, match="may resign"):
        act(in_memory(), ADA)


def test_a_cancelled_match_cannot_be_joined():
    pending = convened("me", "open")
    seating.cancel(pending, ADA)
    with pytest.raises(Problem, match="cancelled"):
        seating.join(pending, BEN, 1, None)


def test_a_links_code_works_once(referee):
    links, pending = InviteCodes(referee.store), convened("me", "link", "open")
    code = links.codes(pending.match)[1]
    assert (links.seat_for(pending.match, code), links.seat_for(pending.match, "é")) == (1, None)
    seating.join(pending, BEN, 1, None)
    seating.leave(pending, BEN)
    assert links.seat_for(pending.match, code) is None
