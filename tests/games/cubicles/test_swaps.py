"""Swaps and lateral transfers."""

import pytest

from games.cubicles.moves import Accept, Attack, Decline, EndTurn, Offer, Pass, Play, Withdraw
from games.protocol import Ask, OfferClosed, OfferRepeated
from tests.games.cubicles.given import (
    CAFETERIA,
    CALLER,
    COPIER,
    COUNTER,
    GAME,
    REFUND,
    STORM,
    TRAIL,
    VP,
    given,
)


def table(step="wagons"):
    holdings = [VP, COPIER], [CALLER, CAFETERIA], [COUNTER]
    hands = [[REFUND], [TRAIL], [STORM]]
    return given(*holdings, hands=hands, budgets=(100,) * 3, step=step, pool=["office-gossip"])


def swapped(match, seat, offer, *events):
    match.play(seat, offer)
    match.play(offer.to, Accept(match.state.last_offer, events))
    return match


@pytest.mark.parametrize("step", ["hiring", "draw", "wagons", "attack", "cya", "discard"])
def test_cu_25_any_two_seats_swap_in_any_step_of_anyones_turn(step):
    match = swapped(table(step), 1, Offer(2, (CAFETERIA,), (STORM,)))
    assert (match.state.holdings[2], match.state.hands[1]) == ([COUNTER, CAFETERIA], [TRAIL, STORM])
    assert match.asked == (0, step)


@pytest.mark.parametrize(("seat", "answer"), [(1, Decline(1)), (0, Withdraw(1))])
def test_cu_26_an_offer_can_be_declined_or_withdrawn(seat, answer):
    match = table()
    match.play(0, Offer(1, (REFUND,)))
    assert GAME.offers(match.state) == [Ask(1, "offer")]
    with pytest.raises(OfferRepeated):
        match.play(0, Offer(1, (REFUND,)))
    with pytest.raises(OfferClosed):
        match.play(2, answer)
    match.play(seat, answer)
    with pytest.raises(OfferClosed):
        match.play(1, Accept(1))


def test_cu_26_a_gift_is_a_swap_for_nothing():
    assert swapped(table(), 0, Offer(1, (REFUND,))).state.hands[:2] == [[], [TRAIL, REFUND]]
    assert table().refused(Offer(1), seat=0) == "CU-26"


def test_cu_27_only_the_parties_see_an_offers_events_and_asking_shows_nothing():
    seen = []
    for asked in (TRAIL, STORM):
        match = table()
        match.play(0, Offer(1, (REFUND,), (asked,)))
        assert GAME.view(match.state, 1).offers[0].shown == (REFUND,)
        seen.append((GAME.view(match.state, 2), [e for e in match.effects if e.seen_by(2)]))
    assert seen[0] == seen[1]
    assert match.refused(Accept(1), seat=1) == "CU-27"
    assert swapped(table(), 0, Offer(1, any_events=1), TRAIL).state.hands[0] == [REFUND, TRAIL]


def test_cu_28_a_stale_swap_is_refused_whole():
    match = table()
    match.play(0, Offer(1, (REFUND,), (CAFETERIA,)))
    assert match.then(Play(REFUND)).refused(Accept(1), seat=1) == "CU-28"
    match = table()
    match.play(0, Offer(1, (COPIER,), (CAFETERIA,)))
    assert swapped(match, 0, Offer(2, (COPIER,))).refused(Accept(1), seat=1) == "CU-28"


def test_cu_29_three_offers_a_turn_which_lapse_with_it():
    match = table()
    for offer in (Offer(0, (TRAIL,)), Offer(2, (TRAIL,)), Offer(2, (CAFETERIA,))):
        match.play(1, offer)
    assert match.refused(Offer(0, (CAFETERIA,)), seat=1) == "CU-29"
    assert match.then(EndTurn()).state.offers == {}
    assert match.play(1, Offer(0, (CAFETERIA,))).effects


def test_cu_30_a_used_asset_stays_used_in_other_hands_until_the_next_quarter():
    match = swapped(table().then(Play(COPIER)), 0, Offer(1, (COPIER,)))
    assert match.then(EndTurn(), Pass()).refused(Play(COPIER)) == "CU-30"
    assert match.next_quarter().state.spent == set()


@pytest.mark.parametrize("step", ["wagons", "cya"])
def test_cu_31_a_transfer_delegates_both(step):
    match = swapped(table(step), 1, Offer(0, (CALLER,), (VP,)))
    assert (match.state.holdings[0], match.state.delegated) == ([COPIER, CALLER], {CALLER, VP})


def test_cu_31_a_transfer_is_one_for_one_undelegated_and_with_the_seat_on_turn():
    transfer = Offer(1, (VP,), (CALLER,))
    assert table().refused(Offer(1, (VP,), (CAFETERIA,)), seat=0) == "CU-31"
    assert table().refused(Offer(2, (CALLER,), (COUNTER,)), seat=1) == "CU-31"
    assert table("attack").refused(transfer, seat=0) == "CU-31"
    assert table().fight([VP]).then(Pass()).refused(transfer, seat=0) == "CU-31"
    match = table()
    match.play(0, transfer)
    assert match.then(Attack(1, (VP,))).refused(Accept(1), seat=1) == "CU-31"


@pytest.mark.parametrize(
    ("offer", "answer"),
    [(Offer(1, (COPIER,)), Accept(1)), (Offer(1, (), (CAFETERIA,)), Decline(1))],
)
def test_a_bot_takes_a_good_offer_only(offer, answer):
    match = table()
    match.play(0, offer)
    assert GAME.heuristic(match.state, Ask(1, "offer"), match.whim) == answer


@pytest.mark.parametrize(
    ("others", "kind"), [([], Decline), (["general-counsel", "director-of-it"], Accept)]
)
def test_a_bot_does_not_trade_away_its_only_defender(others, kind):
    events = ["rightsizing", "fish-in-the-microwave", REFUND, REFUND, REFUND]
    match = given(["eager-intern", "regional-legend"], [VP, *others], hands=[events])
    match.play(0, Offer(1, ("eager-intern", *events), (VP,)))
    assert GAME.heuristic(match.state, Ask(1, "offer"), match.whim) == kind(1)
