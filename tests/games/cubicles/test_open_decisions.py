"""A listed answer does what it says, whatever is swapped before it is sent."""

import pytest

from games.cubicles.moves import Accept, Attack, Bid, Defend, EndTurn, Offer, Pass, Play
from tests.games.cubicles.given import (
    CAFETERIA,
    CALLER,
    COPIER,
    GAME,
    GOSSIP,
    REFUND,
    STORM,
    TRAIL,
    VP,
    given,
    only,
)

CARS, COLLECTIONS = "company-car-fleet", "collections-department"  # +2 for Sales, and +$10,000.


def label(match, move):
    return GAME.label(match.state, match.asked[0], move, match.words)


def under_attack(*theirs):
    """Seat 1 has $10,000, and its Gossip stops the Caller unless an Asset moves."""
    match = given([CALLER], [GOSSIP, CAFETERIA], theirs, budgets=(100, 10, 100))
    return match.then(Attack(1, (CALLER,)))


@only(2)
@pytest.mark.parametrize("asset", [CARS, COLLECTIONS])
@pytest.mark.parametrize("maker", [0, 2])
def test_cu_40_an_attack_is_fixed_once_it_is_declared(asset, maker):
    match = under_attack(asset)
    match.play(maker, Offer(0, (asset,)) if maker else Offer(2, take=(asset,)))
    assert match.refused(Accept(1), seat=2 - maker) == "CU-40"
    assert label(match, Defend((GOSSIP,))).endswith("(Clout 4, lose $0)")
    assert match.then(Defend((GOSSIP,)), Pass()).budgets == [100, 10, 100]
    match.play(2 - maker, Accept(1))
    assert match.state.holdings[0] == [CALLER, asset]


@only(1)
def test_in_version_1_a_swap_still_changes_an_open_attack():
    match = under_attack(CARS)
    match.play(2, Offer(0, (CARS,)))
    match.play(0, Accept(1))
    assert GAME.view(match.state, 1).fight_skillz == 4


@only(2)
def test_cu_40_no_rival_takes_a_card_from_a_defender_who_is_choosing():
    match = under_attack()
    match.play(1, Offer(2, (CAFETERIA,)))
    assert match.refused(Accept(1), seat=2) == "CU-40"
    assert GAME.choices(match.state, GAME.offers(match.state)[0]).moves[1:] == []


def test_a_defender_may_accept_help_during_the_fight():
    match = under_attack("spin-room")
    match.play(2, Offer(1, ("spin-room",)))
    match.play(1, Accept(1))
    assert match.then(Play("spin-room")).state.fight.cover == 2


@only(2)
@pytest.mark.parametrize("step", ["wagons", "attack"])
def test_cu_40_no_rival_changes_the_skillz_of_a_listed_attack(step):
    match = given([CALLER, CARS], step=step)
    match.play(0, Offer(1, (CARS,)))
    assert match.refused(Accept(1), seat=1) == "CU-40"
    match.play(1, Offer(0, take=(CARS,)))
    match.play(0, Accept(2))
    assert label(match, Attack(1, (CALLER,))).endswith("(Skillz 2)")


def test_no_swap_in_hiring_can_change_a_price():
    discounts = {card.type for card in GAME.deck.perks.values() if card.perk == "discount"}
    assert discounts == {"corporation", "employee"}
    match = given(["headhunter"], [GOSSIP], pool=[CALLER], step="hiring")
    assert match.refused(Offer(1, ("headhunter",), (GOSSIP,)), seat=0) == "CU-31"


def test_a_listed_discard_is_refused_if_a_swap_has_overtaken_it():
    match = given([COPIER], hands=[[STORM, TRAIL, TRAIL, *[REFUND] * 3]], step="discard")
    match.play(0, Offer(1, (REFUND, COPIER)))
    match.play(1, Accept(1))
    assert match.refused(EndTurn(excess=(STORM,))) == match.refused(EndTurn(COPIER)) == "CU-23"


def auction(budgets=(100, 100)):
    """Seat 1's Employees cost $2,000 less."""
    return given(
        [], ["headhunter"], pool=[CALLER, COPIER, VP], budgets=budgets, step="hiring", auction=True
    )


def test_cu_9_from_version_2_a_raised_bid_gets_its_discount():
    match, raised = auction().then(Bid(CALLER, 18_000)), Bid(CALLER, 23_000)
    note, left = {1: ("", 77), 2: (" (you pay $21,000)", 79)}[GAME.version]
    assert label(match, raised) == f"Bid $23,000 for Cold Caller{note}"
    assert match.then(raised, Pass()).budgets == [100, left]


@only(2)
@pytest.mark.parametrize(("card", "cost", "left"), [(CALLER, 18_000, 84), (COPIER, 34_000, 66)])
def test_cu_9_an_opening_bid_gets_the_discount_once_and_only_on_an_employee(card, cost, left):
    match = auction().then(Pass())
    assert match.refused(Bid(card, cost - 1)) == "CU-8"
    assert match.then(Bid(card, cost), Pass()).budgets == [100, left]


@only(2)
def test_cu_9_it_is_the_price_paid_that_must_leave_some_money():
    raised = Bid(CALLER, 23_000)
    assert auction((100, 21)).then(Bid(CALLER, 18_000)).refused(raised) == "CU-9"
    match = auction((100, 22)).then(Bid(CALLER, 18_000))
    assert raised in GAME.choices(match.state, match.asks[0]).moves
    assert match.then(raised, Pass()).budgets == [100, 1]
