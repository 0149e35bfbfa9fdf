"""Resigning and forfeiting under rules version 2, at each kind of decision."""

import pytest

from games.cubicles.moves import Attack, Bid, Defend, EndTurn, Offer, Pass, Play
from tests.games.cubicles.given import (
    CALLER,
    COUNTER,
    GAME,
    REFUND,
    STORM,
    TRAIL,
    VP,
    Match,
    given,
    only,
)
from tests.games.simulation import by_default

pytestmark = only(2)


def hiring(seats=4, **options):
    return given(budgets=(100,) * seats, pool=[CALLER, COUNTER], step="hiring", **options)


def ranks(match):
    return [place.rank for place in sorted(match.result.standings, key=lambda p: p.seat)]


def test_cu_39_a_resigned_seat_does_not_outlast_the_charge():
    match = given(budgets=(100, 10, 20), quarter=19).resign(0).next_quarter()
    assert (match.result.winners, match.result.reason) == ((2,), "bankruptcy")
    assert (ranks(match), GAME.view(match.state, None).winner) == ([3, 2, 1], 2)
    assert match.effects[-1].text(match.words) == "Seat 2 has the last firm standing, and wins."


@pytest.mark.parametrize("seats", range(2, 9))
def test_cu_39_the_last_to_stay_wins_and_earlier_leavers_rank_lower(seats):
    match = Match(seats)
    for seat in range(seats - 1):
        assert match.result is None
        match.resign(seat).next_quarter()
    assert (match.result.winners, match.result.reason) == ((seats - 1,), "last-side-left")
    assert ranks(match) == list(range(seats, 0, -1))
    assert GAME.view(match.state, None).winner == seats - 1


def test_cu_39_a_forfeit_does_not_bring_the_charge_down_on_the_last_rival():
    match = given(budgets=(10, 100), quarter=18).then(EndTurn(), Pass()).forfeit(1)
    assert (match.result.winners, match.budgets) == ((0,), [10, 100])
    assert GAME.view(match.state, None).winner == 0


@pytest.mark.parametrize("step", ["draw", "wagons", "attack", "cya", "discard"])
@pytest.mark.parametrize("leave", [Match.resign, Match.forfeit])
def test_cu_39_a_leavers_turn_ends_and_its_cards_are_discarded(step, leave):
    match = leave(given([VP], hands=[[STORM]], budgets=(100,) * 3, step=step), 0)
    assert match.asked == (1, "draw")
    assert match.state.discards == {"resources": [VP], "events": [STORM]}
    assert match.then(Pass()).refused(Attack(0, ())) == "CU-16"


@pytest.mark.parametrize(
    ("leaver", "still_to_pass"), [(0, [2, 3]), (1, [2, 3]), (2, [3]), (3, [2])]
)
def test_cu_39_hiring_ends_when_each_seat_that_stayed_has_passed_once(leaver, still_to_pass):
    match, asked = hiring().then(Pass(), Pass()).resign(leaver), []
    while match.asked[1] == "hiring":
        asked.append(match.advance(by_default).seat)
    assert asked == still_to_pass


def test_cu_39_hiring_ends_at_once_if_only_the_leaver_had_not_passed():
    match = Match(3, first_seat=0).then(Pass(), Pass()).resign(2)
    assert (match.asked, [len(hand) for hand in match.state.hands]) == ((0, "wagons"), [5, 5, 0])


@pytest.mark.parametrize(("raises", "leader", "asked"), [([], 0, 1), ([Bid(CALLER, 23_000)], 1, 0)])
def test_cu_39_an_auction_that_the_leaver_leads_is_called_off(raises, leader, asked):
    match = hiring(auction=True).then(Bid(CALLER, 18_000), *raises).resign(leader)
    assert (match.asked, match.state.pool) == ((asked, "hiring"), [CALLER, COUNTER])
    assert match.budgets == [100] * 4


def test_cu_39_a_leaver_that_is_asked_to_raise_passes():
    match = hiring(auction=True).then(Bid(CALLER, 18_000)).resign(1)
    assert match.asked == (2, "auction")
    match.then(Pass()).resign(3)
    assert (match.state.holdings[0], match.asked) == ([CALLER], (2, "hiring"))


def test_cu_39_an_auction_outlives_an_opener_that_was_outbid():
    match = hiring(3, auction=True).then(Pass(), Pass(), Bid(CALLER, 18_000), Bid(CALLER, 23_000))
    assert match.resign(2).asked == (1, "auction")
    assert (match.then(Pass()).budgets, match.asked) == ([77, 100, 100], (0, "hiring"))


def test_cu_39_an_attack_by_the_leaver_is_called_off():
    match = given([VP], budgets=(100,) * 3).then(Attack(2, (VP,))).resign(0)
    assert (match.budgets, match.asked) == ([100] * 3, (1, "draw"))


def test_cu_39_those_who_attacked_the_leaver_may_attack_again():
    match = given([VP], budgets=(100,) * 3).then(Attack(1, (VP,))).resign(1)
    assert match.fight([VP], rival=2).budgets == [100, 100, 60]


def test_cu_39_a_fight_between_others_goes_on():
    match = given([VP], budgets=(100,) * 3).then(Attack(1, (VP,))).resign(2)
    assert match.then(Defend()).budgets == [100, 60, 100]


def test_cu_39_only_the_leavers_offers_lapse():
    match = given(hands=[[REFUND], [TRAIL], [STORM]], budgets=(100,) * 3)
    for seat, offer in enumerate([Offer(1, (REFUND,)), Offer(2, (TRAIL,)), Offer(0, (STORM,))]):
        match.play(seat, offer)
    assert list(match.resign(2).state.offers) == [1]


@pytest.mark.parametrize(("rotate", "starters"), [(True, [1, 2, 3, 1]), (False, [1, 1, 1, 1])])
def test_cu_39_the_start_passes_over_a_leaver(rotate, starters):
    match = given(budgets=(100,) * 4, rotate_start=rotate).resign(0)
    assert [match.next_quarter().state.starter for _ in starters] == starters


def test_cu_39_a_bankrupt_seat_that_resigns_keeps_its_place():
    match = given([VP], hands=[[STORM]], budgets=(100, 10, 10, 50))
    match.then(Play(STORM, 1)).fight([VP], rival=2).resign(2)
    assert (match.steps[-1].effects, match.asked) == ((), (0, "attack"))
    assert ranks(match.finish(by_default)) == [1, 4, 3, 2]
