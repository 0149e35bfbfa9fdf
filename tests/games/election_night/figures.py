"""Prints the figures in docs/election-night.md, from seeded matches.

python -m tests.games.election_night.figures [MATCHES]
"""

import sys
from collections import defaultdict
from statistics import mean

from games.election_night import ElectionNight
from tests.games.tabletop import Tabletop, at_random

GAME = ElectionNight(version=1)


def by_thumb(game, state, ask, chance):
    """The heuristic reads nothing hidden (a test holds that), so nothing need be imagined."""
    return game.heuristic(state, ask, chance)


def played(variant, players, matches):
    return [Tabletop(GAME, variant, seed, first_seat=0).finish(players) for seed in range(matches)]


def share(match, seat):
    """A draw counts half."""
    return seat in match.result.winners if match.result.winners else 0.5


def row(name, matches):
    turns = mean(match.state.turn_number for match in matches)
    draws = mean(not match.result.winners for match in matches)
    called = mean(any(e.type == "state.called" for e in match.effects) for match in matches)
    first = mean(share(match, 0) for match in matches)
    print(f"| {name} | {len(matches)} | {turns:.0f} | {draws:.1%} | {called:.1%} | {first:.1%} |")


def main(matches=3000):
    plain, *others = GAME.variants
    even = played(plain, by_thumb, matches)
    row(plain.name, even)
    for variant in others:
        row(variant.name, played(variant, by_thumb, matches // 10))
    row("heuristic (first) against random", played(plain, [by_thumb, at_random], matches // 10))
    shares = defaultdict(list)
    for match in even:
        for seat, ticket in enumerate(match.state.tickets):
            shares[ticket.candidate].append(share(match, seat))
    for key, card in GAME.box.candidates.items():
        print(f"| {card.name} | {mean(shares[key]):.1%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
