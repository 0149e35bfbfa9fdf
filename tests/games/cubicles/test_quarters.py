"""The deal, hiring, the steps of a turn and the end."""

import pytest

from games.cubicles.moves import Attack, Bid, Draw, EndTurn, Pass, Play
from tests.games.cubicles.given import (
    CALLER,
    COPIER,
    COUNTER,
    DECK,
    GAME,
    REFUND,
    STORM,
    TRAIL,
    VP,
    Match,
    given,
    only,
)
from tests.games.simulation import Loaded, by_default

FIVE = [REFUND, REFUND, REFUND, TRAIL, TRAIL]


def hiring(*budgets, pool=(CALLER, COUNTER, VP), **options):
    return given(budgets=budgets or (100, 100), pool=pool, step="hiring", **options)


def test_cu_1_cu_2_each_seat_has_its_own_corporation_and_rolls_for_its_budget():
    dice = [1, 2, 3, 4, 5, 6, 1, 6]
    state = Match(8, chance=Loaded(*dice)).state
    assert sorted(state.corporations) == sorted(DECK.corporations)
    bonuses = [DECK.corporations[key].bonus for key in state.corporations]
    assert state.budgets == [100_000 + 10_000 * d + b for d, b in zip(dice, bonuses, strict=True)]


def test_cu_3_the_decks_are_shuffled_apart_and_seven_resources_are_turned_up():
    one, other = Match(seed=1).state, Match(seed=2).state
    assert (len(one.pool), len(one.decks["resources"]), len(one.decks["events"])) == (7, 53, 40)
    assert one.pool != other.pool
    assert one.decks["events"] != other.decks["events"]


def test_cu_4_cu_5_hiring_and_turns_go_round_from_the_starting_seat():
    match = Match(3, first_seat=1).next_quarter()
    assert [step.seat for step in match.steps[1:]] == [1, 2, 0, 1, 2, 0]
    assert match.asked == (1, "hiring")


def test_cu_6_the_start_can_rotate():
    match = Match(3, options={"rotate_start": True}, first_seat=2)
    assert [match.next_quarter().state.starter for _ in range(3)] == [0, 1, 2]


def test_cu_7_the_pool_is_filled_only_when_hiring_starts():
    match = hiring().then(Bid(CALLER, 18_000))
    assert match.state.pool == [COUNTER, VP]
    assert len(match.next_quarter().state.pool) == 7


def test_cu_8_a_bid_covers_the_cost_leaves_a_dollar_and_is_paid_in_full():
    match = hiring(50, 100)
    wrong = [Bid(CALLER, 17_999), Bid(VP, 50_000), Bid(COPIER, 30_000), Draw()]
    assert {match.refused(move) for move in wrong} == {"CU-8"}
    match.then(Bid(CALLER, 20_000))
    assert (match.budgets, match.state.holdings[0]) == ([30, 100], [CALLER])
    assert match.asked == (1, "hiring")


def test_cu_9_an_auction_goes_to_the_last_raise():
    match = hiring(100, 100, 100, auction=True).then(Bid(CALLER, 18_000), Pass())
    wrong = [Bid(CALLER, 18_000), Bid(CALLER, 24_000), Bid(VP, 50_000)]
    assert {match.refused(move) for move in wrong} == {"CU-9"}
    match.then(Bid(CALLER, 28_000), Pass())
    assert match.asked == (1, "auction")
    match.then(Pass())
    assert (match.budgets, match.state.holdings[2]) == ([100, 100, 72], [CALLER])
    assert match.asked == (1, "hiring")


def test_cu_10_a_seat_that_passed_may_bid_until_all_pass_in_a_row():
    match = hiring().then(Pass(), Bid(CALLER, 18_000), Bid(COUNTER, 14_000), Pass())
    assert match.asked == (0, "hiring")
    assert match.then(Pass()).asked == (0, "draw")


def test_cu_11_five_events_at_first_and_then_one_by_choice():
    match = Match(first_seat=0)
    assert match.state.hands == [[], []]
    assert (*map(len, match.all_pass().state.hands), match.asked) == (5, 5, (0, "wagons"))
    assert len(given(step="draw").then(Draw()).state.hands[0]) == 1
    assert given(step="draw").then(Pass()).state.hands[0] == []


def test_cu_12_the_steps_come_in_order():
    match = given([CALLER], step="draw")
    assert [match.then(Pass()).asked[1] for _ in range(4)] == ["wagons", "attack", "cya", "discard"]
    assert match.refused(Attack(1, (CALLER,))) == "CU-23"
    assert match.then(EndTurn()).asked == (1, "draw")


@pytest.mark.parametrize("step", ["wagons", "cya"])
def test_cu_13_any_number_of_events_in_wagons_and_cya(step):
    match = given(hands=[[REFUND, REFUND]], step=step).then(Play(REFUND), Play(REFUND))
    assert match.budgets == [120, 100]
    assert given(hands=[[REFUND]], step="attack").refused(Play(REFUND)) == "CU-13"


def test_cu_23_one_card_of_choice_and_then_down_to_five():
    match = given([CALLER], hands=[[*FIVE, STORM]])
    wrong = [EndTurn(), EndTurn(VP), EndTurn(CALLER), EndTurn(excess=(STORM, TRAIL))]
    assert {match.refused(move) for move in wrong} == {"CU-23"}
    match.then(EndTurn(CALLER, (STORM,)))
    assert (match.state.hands[0], match.state.holdings[0], match.budgets[0]) == (FIVE, [], 100)


def test_cu_24_an_empty_deck_is_refilled_from_its_discards():
    match = given(step="draw")
    match.state.decks["events"], match.state.discards["events"] = [], [STORM]
    assert match.then(Draw(), EndTurn(), Draw()).state.hands == [[STORM], []]


def test_cu_33_a_seat_at_0_is_out_at_once_with_its_cards():
    match = given([], [CALLER], hands=[[STORM], [TRAIL]], budgets=(50, 10, 50))
    state = match.then(Play(STORM, 1), EndTurn()).state
    assert (state.order, match.asked) == ([0, 2], (2, "draw"))
    assert state.discards == {"resources": [CALLER], "events": [STORM, TRAIL]}


@pytest.mark.parametrize(("budgets", "winners"), [((4, 9, 6), (1,)), ((9, 4, 9), ())])
def test_cu_34_a_charge_on_all_takes_the_poorest_first(budgets, winners):
    match = given(budgets=budgets, quarter={1: 12, 2: 18}[GAME.version])
    assert match.next_quarter().result.winners == winners


def test_cu_32_cu_35_one_seat_wins_the_last_with_money():
    match = given(hands=[[STORM]], budgets=(1, 10)).then(Play(STORM, 1))
    assert (match.result.winners, match.result.reason) == ((0,), "bankruptcy")
    assert GAME.sides(Match(3).state, 3) == [(0,), (1,), (2,)]


@only(1)
def test_cu_36_stalling_costs_more_each_quarter_from_the_twelfth():
    match = given(quarter=11)
    assert [match.next_quarter().budgets[0] for _ in range(4)] == [100, 90, 70, 40]


@only(2)
@pytest.mark.parametrize(("late", "first"), [(False, 18), (True, 24)])
def test_cu_36_version_2_charges_from_quarter_18_or_24(late, first):
    match = given(quarter=first - 1, late_charge=late)
    assert [match.next_quarter().budgets[0] for _ in range(4)] == [100, 90, 70, 40]


def test_cu_37_only_hands_and_decks_are_hidden():
    state = given([VP], hands=[[STORM], [TRAIL]]).state
    seen = GAME.view(state, 1)
    assert (seen.hand, seen.offices[0].hand_size) == ((TRAIL,), 1)
    assert seen.offices[0].employees[0].card == VP
    assert STORM not in repr(seen)


def test_cu_38_the_default_draws_makes_no_attack_and_discards_the_oldest():
    match = given([VP], hands=[[STORM, *FIVE[:4]]], step="draw")
    assert [match.advance(by_default).move for _ in range(2)] == [Draw(), EndTurn(excess=(STORM,))]
    assert hiring().advance(by_default).move == Pass()


def test_cu_39_a_seat_that_left_never_wins_and_cannot_swap():
    match = given(budgets=(200, 50, 70))
    match.state.departed = frozenset({0})
    assert GAME.view(match.state, 1).swap_with == (2,)
    assert match.finish(by_default).result.winners == (2,)
