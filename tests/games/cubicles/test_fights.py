"""Attacks and defences."""

import pytest

from games.cubicles.moves import Attack, Defend, EndTurn, Pass, Play
from games.protocol import Ask
from tests.games.cubicles.given import (
    CALLER,
    COUNTER,
    DIRECTOR,
    ESPRESSO,
    GAME,
    GOSSIP,
    REFUND,
    TRAIL,
    VP,
    given,
)


def test_cu_22_the_worked_example():
    match = given([VP], [DIRECTOR, GOSSIP]).fight([VP], [DIRECTOR, GOSSIP])
    settled = match.effects[-1]
    assert (settled.skillz, settled.clout, match.budgets) == (4, 8, [100, 100])
    match.then(EndTurn(), Pass())
    assert match.refused(Attack(0, (GOSSIP,))) == "CU-17"
    assert match.fight([DIRECTOR], rival=0).budgets == [70, 100]


def test_cu_16_any_number_of_attacks_each_on_one_rival_and_none_after_cya():
    match = given([VP, CALLER, COUNTER, GOSSIP], budgets=(100, 100, 100))
    wrong = [Attack(0, (VP,)), Attack(1, ()), Attack(1, (VP, VP)), Attack(1, (DIRECTOR,))]
    assert {match.refused(move) for move in wrong} == {"CU-16"}
    assert match.fight([VP, COUNTER]).fight([CALLER], rival=2).budgets == [100, 50, 80]
    assert match.then(Pass()).refused(Attack(1, (GOSSIP,))) == "CU-16"


def test_cu_17_an_attacker_cannot_defend_until_the_next_quarter():
    match = given([VP], [CALLER]).fight([VP]).then(EndTurn(), Pass(), Attack(0, (CALLER,)))
    assert match.refused(Defend((VP,))) == "CU-17"
    assert match.next_quarter().state.delegated == set()


def test_cu_18_a_free_defender_serves_once_a_turn():
    match = given([VP, CALLER], [], [DIRECTOR], budgets=(100, 100, 100))
    match.fight([VP], [DIRECTOR], rival=2).then(Attack(2, (CALLER,)))
    assert match.refused(Defend((DIRECTOR,))) == "CU-18"
    match.then(Defend(), EndTurn())
    assert GAME.view(match.state, 2).offices[2].employees[0].ready


def test_cu_19_the_defender_is_always_asked_and_totals_are_counted_last():
    assert given([VP]).then(Attack(1, (VP,))).asks == (Ask(1, "defence", reaction=True),)
    match = given([VP], [COUNTER], hands=[[ESPRESSO], [TRAIL, REFUND]], step="attack")
    match.then(Play(ESPRESSO, target=VP), Attack(1, (VP,)), Play(TRAIL, target=COUNTER))
    assert (match.refused(Play(REFUND)), match.refused(Pass())) == ("CU-13", "CU-19")
    assert match.then(Defend((COUNTER,))).budgets == [100, 90]


def test_cu_20_each_point_through_costs_10000_to_the_bank():
    match = given([VP], [COUNTER]).fight([VP], [COUNTER])
    assert (match.budgets, match.state.bank) == ([100, 80], 20_000)


def test_cu_21_level_totals_do_nothing():
    assert given([CALLER], [COUNTER]).fight([CALLER], [COUNTER]).budgets == [100, 100]


@pytest.mark.parametrize(("budget", "team"), [(100, (GOSSIP,)), (10, (GOSSIP, COUNTER))])
def test_cu_38_the_default_delegates_defenders_only_to_stay_in(budget, team):
    match = given([VP], [COUNTER, GOSSIP], budgets=(100, budget)).then(Attack(1, (VP,)))
    assert GAME.default(match.state, match.asks[0]) == Defend(team)
