import pytest

from events.commands.invite_codes import Links
from events.match import Match, seating
from events.match.pending_events import Draft
from events.problem import Problem
from tests.matches import ADA, BEN, CAT, agreed, drafted


def convened(*seats):
    draft = Draft(Match("0" * 26, agreed(*seats)), 0)
    seating.convene(draft)
    return draft


def test_a_match_that_awaits_nobody_starts_as_it_is_created():
    kinds = [event["type"] for event in convened("me", "bot:random").events]
    assert kinds == ["match.created", "seat.joined", "match.started"]


def test_a_player_gets_their_invitation_and_anyone_else_the_first_open_seat():
    match = convened("me", "link", "open", BEN).match
    assert (seating.seat_for(match, BEN), seating.seat_for(match, CAT)) == (3, 2)


def test_the_last_join_starts_the_match():
    draft = convened("me", "open", "open")
    for seat, player, status in [(2, BEN, "waiting"), (1, CAT, "playing")]:
        seating.join(draft, player, seat, None)
        seating.start_if_full(draft)
        assert draft.match.status == status


def test_a_seat_that_is_given_up_keeps_nothing_of_its_player():
    draft = convened("me", "open", "open")
    seating.join(draft, BEN, 1, "ab" * 32)
    seating.leave(draft, BEN)
    assert draft.match.chairs[1].entropy is None
    assert seating.seat_for(draft.match, CAT) == 1


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (lambda draft: seating.join(draft, CAT, 0, None), "seat-taken"),
        (lambda draft: seating.join(draft, ADA, 1, None), "seat-taken"),
        (lambda draft: seating.join(draft, CAT, 3, None), "seat-taken"),
        (lambda draft: seating.join(draft, CAT, 2, None), "forbidden"),
        (lambda draft: seating.join(draft, BEN, 1, None), "forbidden"),
        (lambda draft: seating.join(draft, CAT, 4, None), "invalid"),
        (lambda draft: seating.join(draft, CAT, -1, None), "invalid"),
        (lambda draft: seating.leave(draft, CAT), "forbidden"),
        (lambda draft: seating.cancel(draft, BEN), "forbidden"),
        (lambda draft: [seating.leave(draft, BEN) for _ in range(2)], "wrong-status"),
    ],
)
def test_refusals_while_waiting(act, code):
    with pytest.raises(Problem) as refused:
        act(convened("me", "open", BEN, "bot:random"))
    assert refused.value.code == code


@pytest.mark.parametrize("act", [seating.leave, seating.cancel])
def test_nobody_leaves_or_cancels_once_play_has_started(act):
    with pytest.raises(Problem, match="may resign"):
        act(drafted(), ADA)


def test_a_cancelled_match_cannot_be_joined():
    draft = convened("me", "open")
    seating.cancel(draft, ADA)
    with pytest.raises(Problem, match="cancelled"):
        seating.join(draft, BEN, 1, None)


def test_a_links_code_works_once(referee):
    links, draft = Links(referee.store), convened("me", "link", "open")
    code = links.codes(draft.match)[1]
    assert (links.seat_for(draft.match, code), links.seat_for(draft.match, "é")) == (1, None)
    seating.join(draft, BEN, 1, None)
    seating.leave(draft, BEN)
    assert links.seat_for(draft.match, code) is None
