"""What a resignation or a forfeit does in version 2, at each kind of decision."""

import pytest

from events.match import play
from games.election_night.moves import AskPartner, Pass, Pledge, Steal
from games.election_night.state import QUIET_ROUNDS, Verdict
from games.protocol import Ask
from tests.games.election_night.given import FIVES, VERSIONS, Match, given, last_claim, price
from tests.games.simulation import Seeded, by_heuristic
from tests.matches import ADA, BEN, CAT, answer, first_decision, in_memory

pytestmark = pytest.mark.parametrize("version", [2], indirect=True)
either_way = pytest.mark.parametrize("leaves", [Match.resign, Match.forfeit])
# Seat 0 is asked at each.
DECISIONS = {
    "candidate": Match,
    "dice": lambda seats: given(seats).rolls("political", "social", "wild", then=[1, 1, 6]),
    "claim": given,
}


def at_the_pledge(version):
    """A real match, in which everyone always takes the first choice."""
    pending = in_memory(ADA, BEN, CAT, game=VERSIONS[version], seed="11" * 32, first_seat=0)
    while first_decision(pending.match).ask.kind != "pledge":
        answer(pending)
    assert pending.match.state.votes == [200, 222, 116]
    return pending


def test_en_38_the_best_side_left_wins_when_the_leader_resigns_at_the_pledge():
    pending = at_the_pledge(2)
    play.resign(pending, 1)
    result = pending.match.result
    assert (result["winners"], result["reason"]) == ([0], "most-votes")
    assert [place["seat"] for place in result["standings"]] == [0, 2, 1]
    assert pending.match.state.verdict == Verdict("majority", 0, None)


def test_version_1_still_lets_the_last_seat_win_by_pledging_to_one_that_left():
    pending = at_the_pledge(1)
    play.resign(pending, 1)
    play.move(pending, "player", 2, Pledge(1))
    assert pending.match.result["winners"] == [2]


@either_way
@pytest.mark.parametrize("kind", DECISIONS)
def test_en_37_the_other_of_two_seats_is_elected_at_once(kind, leaves):
    match = leaves(DECISIONS[kind](2), 0)
    assert match.view(None).verdict == Verdict("majority", 1, None)
    assert (match.result.winners, match.result.reason) == ((1,), "last-side-left")


@either_way
@pytest.mark.parametrize("kind", DECISIONS)
def test_en_38_one_of_three_seats_takes_no_more_turns(kind, leaves):
    match = leaves(DECISIONS[kind](3), 0)
    assert match.asks[0].seat == 1
    match.chance, before = Seeded(), len(match.steps)
    match.finish(by_heuristic)
    assert {step.seat for step in match.steps[before:]} == {1, 2}
    assert match.ranks[0] == 3


@either_way
@pytest.mark.parametrize("kind", DECISIONS)
def test_en_37_a_team_plays_on_until_both_partners_have_left(kind, leaves):
    match = leaves(DECISIONS[kind](4), 0)
    assert (match.result, match.state.running) == (None, [0, 1, 2, 3])
    match.resign(2)
    assert match.state.verdict == Verdict("majority", 1, 3)
    assert match.ranks == {1: 1, 3: 1, 2: 3, 0: 4}


def test_en_37_a_team_can_leave_while_a_partner_is_asked():
    match = given(4).makes(AskPartner("ohio", "social")).resign(2)
    assert match.asks == (Ask(2, "partner", reaction=True),)
    assert match.resign(1).resign(0).state.verdict == Verdict("majority", 3, None)
    assert match.ranks == {3: 1, 0: 2, 1: 3, 2: 4}


def test_en_37_a_partner_that_left_holds_no_office_though_its_votes_count():
    match = last_claim([67, 200, 200, 68], departed=[2])
    assert (match.state.verdict, match.result.reason) == (Verdict("majority", 0, None), "majority")


def test_en_38_play_starts_when_the_last_seat_to_nominate_leaves():
    match = Match(3)
    match.makes(match.default).makes(match.default).resign(2)
    assert (match.state.turn, match.state.turn_number, match.state.tickets[2]) == (0, 1, None)


def test_en_38_leaving_out_of_turn_keeps_the_open_decision_and_its_choices():
    match = given(3, {1: FIVES}).rolls("political", "social", "steal", then=[1])
    asks, listed = match.asks, match.listed
    assert (match.resign(1).asks, match.listed) == (asks, listed)
    assert match.makes(Steal(1, "social")).hand(0) == ["social-5"]


@pytest.mark.parametrize(("seats", "winners"), [(2, (1,)), (3, None)])
def test_en_37_a_forfeiting_move_that_reaches_270_does_not_win(seats, winners):
    match = given(seats, {0: price("alaska")}, [267, 10, 5][:seats]).forfeit(0)
    assert match.state.votes[0] == 270
    assert (match.result and match.result.winners) == winners


@pytest.mark.parametrize(
    ("votes", "winners", "reason"),
    [([97, 300, 138], (2,), "most-votes"), ([116, 300, 119], (), "draw")],
)
def test_en_38_the_last_count_is_between_the_seats_still_in(votes, winners, reason):
    match = last_claim(votes, departed=[1])
    assert (match.result.winners, match.result.reason, match.ranks[1]) == (winners, reason, 3)


@either_way
def test_en_38_a_seat_that_leaves_in_place_of_pledging_is_not_vice_president(leaves):
    match = leaves(last_claim([197, 116, 222]), 1)
    assert match.state.verdict == Verdict("majority", 2, None)
    assert match.ranks == {2: 1, 0: 2, 1: 3}


def test_en_34_en_38_no_state_is_called_for_a_seat_that_left():
    match = given(3, {1: FIVES}, row=["alaska"]).resign(1)
    match.state.turn_number = 2 * QUIET_ROUNDS
    assert [called.seat in (0, 2) for called in match.makes(Pass()).latest("state.called")] == [
        True
    ]


def test_bots_count_only_the_seats_still_in():
    match = given(3, votes=[100, 260, 100]).resign(1)
    imagined = match.game.imagine(match.view(0), Seeded())
    chances = [match.game.prospects(imagined, seat) for seat in range(3)]
    assert chances[1] == 0
    assert sum(chances) == pytest.approx(1)
    assert imagined.after(0) == 2


def test_en_23_is_marked_as_ours():
    assert [game.rules["EN-23"].mark for game in VERSIONS.values()] == ["printed", "ruling"]
