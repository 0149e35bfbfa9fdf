"""From rules version 2, the right seats win whoever leaves, and whenever."""

import operator
from functools import cache
from types import SimpleNamespace

import pytest

from games import registry
from tests.every_game import leaving
from tests.every_game.conftest import VARIANTS
from tests.every_game.leaving import PROPERTIES, Walkout, check
from tests.games.cubicles.given import given

# Of each variant. The `soak` benchmark plays a thousand.
MATCHES = 8
REVISED = [name for name, (game, _) in VARIANTS.items() if game.version > 1]
REVISED_GAMES = [game.key for game in registry.newest() if game.version > 1]


@cache
def walkouts(name):
    return [Walkout(*VARIANTS[name], seed) for seed in range(MATCHES)]


def walkouts_of(game):
    return (w for name, (each, _) in VARIANTS.items() if each is game for w in walkouts(name))


@pytest.mark.parametrize("holds", PROPERTIES)
@pytest.mark.parametrize("name", REVISED)
def test_with_seats_leaving_at_random(name, holds):
    for walkout in walkouts(name):
        check(holds, walkout)


@pytest.mark.parametrize("key", REVISED_GAMES)
def test_seats_both_resign_and_forfeit_in_those_matches(key):
    exits = [each for walkout in walkouts_of(registry.find(key)) for each in walkout.exits]
    assert {how for how, _ in exits} == {"resigned", "forfeited"}
    assert len({kind for _, kind in exits}) > 1


@pytest.mark.parametrize(
    "holds",
    [
        leaving.result_story_and_view_agree,
        leaving.leaving_favours_nobody,
        leaving.standings_are_fair,
    ],
)
def test_version_1_breaks_the_property(holds):
    with pytest.raises(AssertionError):
        all(holds(each) is None for each in walkouts_of(registry.find("election-night", 1)))


def test_version_1_can_end_with_a_seat_ahead_and_no_winner():
    """Random play seldom gets there: a seat that has resigned must outlast all the others."""
    result = given(budgets=(100, 10, 20), quarter=19).resign(0).next_quarter().result
    ranks = {place.seat: place.rank for place in result.standings}
    ended = SimpleNamespace(winners=[*result.winners], ranks=ranks, are_partners=operator.eq)
    with pytest.raises(AssertionError, match=r"Nobody wins, though \[2\] is ahead"):
        leaving.somebody_wins_or_it_is_a_true_draw(ended)
