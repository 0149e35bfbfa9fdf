from itertools import permutations, product

import pytest

from games.chance import Chance
from tests.games.simulation import Loaded, Seeded


class Scripted(Chance):
    def __init__(self, *numbers):
        self.numbers = list(numbers)
        self.bounds = []

    def below(self, bound):
        self.bounds.append(bound)
        return self.numbers.pop(0)


def test_a_die_shows_one_to_its_sides():
    chance = Scripted(0, 5)
    assert [chance.roll(6), chance.roll(6)] == [1, 6]
    assert chance.bounds == [6, 6]


def test_a_pick_can_be_any_item():
    assert [Scripted(number).pick("abc") for number in range(3)] == ["a", "b", "c"]


def test_a_shuffle_swaps_from_the_last_card_down():
    chance = Scripted(1, 0, 1)
    assert chance.shuffled("abcd") == ["c", "d", "a", "b"]
    assert chance.bounds == [4, 3, 2]


def test_every_order_comes_from_exactly_one_run_of_draws():
    runs = product(range(4), range(3), range(2))
    orders = [tuple(Scripted(*run).shuffled("abcd")) for run in runs]
    assert sorted(orders) == list(permutations("abcd"))


def test_a_shuffle_ignores_the_order_it_is_given_and_leaves_it_alone():
    cards = [3, 1, 2, 1, 5]
    assert Seeded(1).shuffled(cards) == Seeded(1).shuffled(reversed(cards))
    assert cards == [3, 1, 2, 1, 5]


@pytest.mark.parametrize("cards", [[], ["only"]])
def test_fewer_than_two_cards_take_no_draw(cards):
    chance = Scripted()
    assert chance.shuffled(cards) == cards
    assert chance.bounds == []


def test_loaded_dice_show_their_faces_whatever_is_shuffled_between():
    chance = Loaded(6, 2)
    assert chance.roll(6) == 6
    chance.shuffled(range(9))
    assert chance.pick("abc") == "b"
    with pytest.raises(AssertionError, match="No face is loaded"):
        chance.roll(6)
