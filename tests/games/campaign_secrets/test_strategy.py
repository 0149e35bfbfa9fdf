"""The rule of thumb."""

import pytest

from games.campaign_secrets.moves import Defend, Play
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_1,
    DEFENCE_2,
    GAME,
    LOSS_3,
    REVEAL_1,
    REVEAL_2,
    Match,
    given,
)
from tests.games.simulation import Seeded, at_random, by_heuristic


def advice(match):
    return by_heuristic(GAME, match.state, match.asks[0], Seeded())


def test_it_beats_a_random_player_nine_times_in_ten():
    winners = [
        Match(2, seed).finish([by_heuristic, at_random]).result.winners for seed in range(20)
    ]
    assert winners.count((0,)) >= 18


def test_it_attacks_the_leader():
    assert advice(given([10, 5, 30, 12], {0: [LOSS_3]})) == Play(LOSS_3, on=2)


def test_it_wastes_nothing_on_a_seat_that_has_left():
    match = given([10, 5, 30, 12], {0: [LOSS_3]})
    match.state.departed = frozenset({2})
    assert advice(match) == Play(LOSS_3, on=3)


def test_it_keeps_a_good_secret_and_plants_a_bad_one():
    assert advice(given(hands={0: [COST_1_BENEFIT_4]})).on == 0
    assert advice(given(hands={0: [COST_5_BENEFIT_2]})).on == 1


def test_it_reveals_the_secret_that_it_knows_to_hurt_most():
    match = given(hands={0: [REVEAL_2]}, secrets={1: ["overdue-library-book", COST_5_BENEFIT_2]})
    assert advice(match) == Play(REVEAL_2, on=1, secret=2)


@pytest.mark.parametrize(("holder", "cards"), [(1, (DEFENCE_1,)), (2, ())])
def test_it_defends_only_its_own_secret_and_as_cheaply_as_it_can(holder, cards):
    hands = {0: [REVEAL_1], 1: [DEFENCE_2, DEFENCE_1]}
    match = given([10] * 3, hands, secrets={holder: [COST_5_BENEFIT_2]})
    assert advice(match.plays(REVEAL_1, on=holder, secret=1)) == Defend(cards)
