"""Prints the figures in docs/cubicles.md, from seeded matches.

python -m tests.games.cubicles.figures [MATCHES]
"""

import sys
from statistics import mean

from tests.games.cubicles.given import DECK, GAME, Match
from tests.games.tabletop import at_random


def by_rule_of_thumb(game, state, ask, chance):
    """The heuristic reads nothing hidden, so the time to imagine a state can be saved."""
    return GAME.heuristic(state, ask, chance)


def ends(players, matches, **options):
    return [Match(len(players), seed, options).finish(players).state for seed in range(matches)]


def main(matches=4000):
    bot = by_rule_of_thumb
    duels = ends([bot] * 2, matches)
    tables = {
        "2 heuristic": duels,
        "4 heuristic, `rotate_start`": ends([bot] * 4, matches // 20, rotate_start=True),
        "1 heuristic, 1 random": ends([bot, at_random], matches // 20),
    }
    for name, states in tables.items():
        wins = mean(state.order == [0] for state in states)
        print(f"| {name} | {mean(state.quarter for state in states):.1f} | {wins:.0%} |")
    print(f"At two seats the starter wins {mean(s.order == [s.starter] for s in duels):.0%}.")
    for key, card in DECK.corporations.items():
        won = [s.order == [s.corporations.index(key)] for s in duels if key in s.corporations]
        print(f"| {card.name} | {card.text} | {mean(won):.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
