"""200 players of known strength, who are seated at random, round after round."""

import math
import random
from itertools import count, islice
from statistics import correlation

from projections.ratings.fold import Fold
from tests.ratings.entries import GAME, TEAMS, entry

PLAYERS, TARGET, MOST_MATCHES = 200, 0.9, 1000
# The teams at each kind of table.
TABLES = {
    "two seats": [[0], [1]],
    "four seats": [[seat] for seat in range(4)],
    "eight seats": [[seat] for seat in range(8)],
    "two teams of two": TEAMS,
}
# With Gumbel noise of this scale, a side that is 400 points stronger wins ten times in eleven.
_LUCK = 400 / math.log(10)


def correlations(teams, seed, spread=200):
    """Yields the rank correlation of ratings with strength, after each player's next match."""
    rng, fold, indexes = random.Random(seed), Fold(), count()
    strength = {f"{number:020x}": rng.gauss(0, spread) for number in range(PLAYERS)}
    players, seats = list(strength), sum(map(len, teams))
    while True:
        rng.shuffle(players)
        for first in range(0, PLAYERS, seats):
            table = players[first : first + seats]
            ranks = _played(rng, [strength[player] for player in table], teams)
            fold.add(entry(next(indexes), table, ranks, teams=teams))
        ratings = [fold.skills[player][GAME].shown()["rating"] for player in strength]
        yield correlation(_ranks(ratings), _ranks(list(strength.values())))


def matches_needed(teams, seed, spread=200):
    for matches, reached in enumerate(islice(correlations(teams, seed, spread), MOST_MATCHES), 1):
        if reached > TARGET:
            return matches
    raise AssertionError(f"The correlation is still {reached:.3f}.")


def _played(rng, strengths, teams):
    shown = [
        sum(strengths[seat] for seat in team) - _LUCK * math.log(rng.expovariate(1))
        for team in teams
    ]
    rank = {
        seat: 1 + sum(other > own for other in shown)
        for team, own in zip(teams, shown, strict=True)
        for seat in team
    }
    return [rank[seat] for seat in sorted(rank)]


def _ranks(values):
    """Equal values share the mean of their ranks, as Spearman's correlation has it."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]
