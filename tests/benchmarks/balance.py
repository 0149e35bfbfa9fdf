"""Between bots: each seat's and each card's share of wins, and the least used cards.

python -m tests.benchmarks.balance [MATCHES [GAME [FIRST_SEED [LEVEL]]]]

LEVEL is `heuristic`, or `search`, which plays only the first variant.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, median
from typing import NamedTuple

from games import registry
from games.game import Variant
from games.shapes import plain
from tests.benchmarks.soak import words_in
from tests.games.simulation import Simulation, by_search

# The effects that give a seat a card for the whole match, and the field that names it.
IDENTITIES = {"candidate.nominated": "candidate", "firm.founded": "corporation"}
# Giving a card up is no use of it.
DISCARDS = ("discard", "end-turn")
# The rules under which a seat of Cubicles loses money.
BLOWS = {"CU-20": "an attack", "CU-14": "an Event", "CU-36": "the house charge"}
# Measured besides a game's own variants.
MORE_VARIANTS = {"cubicles": [Variant("four-seats", 4)]}


class MatchOutcome(NamedTuple):
    shares: list
    held: dict
    used: set
    shown: set
    turns: int
    last_blow: str | None


def by_thumb(game, state, ask, chance):
    """The heuristic reads nothing hidden (a test holds that), so nothing need be imagined."""
    return game.heuristic(state, ask, chance)


def by_search_with_any_candidate(game, state, ask, chance):
    """Left to itself `search` would nominate only its favourites. The heuristic picks at random."""
    return (by_thumb if ask.kind == "candidate" else by_search)(game, state, ask, chance)


PLAYERS = {"heuristic": by_thumb, "search": by_search_with_any_candidate}


def last_blow(effects):
    """In Cubicles, what put the last seat out. None in the other games."""
    losses = [effect.rule for effect in effects if effect.type == "money.lost"]
    return BLOWS[losses[-1]] if losses else None


def outcome(job):
    key, variant, seed, level = job
    table = Simulation(registry.find(key), variant, seed, first_seat=0).finish(PLAYERS[level])
    winners, effects = table.result.winners, table.effects
    shares = [seat in winners if winners else 1 / variant.seats for seat in range(variant.seats)]
    held = {getattr(e, IDENTITIES[e.type]): shares[e.seat] for e in effects if e.type in IDENTITIES}
    moves = [step.move for step in table.steps[1:] if step.move.type not in DISCARDS]
    used = set(words_in(plain(moves))) | held.keys()
    shown = set(words_in(plain([effect for effect in effects if effect.seen_by(0)])))
    return MatchOutcome(shares, held, used, shown, table.game.turn(table.state), last_blow(effects))


def report(pool, game, matches, first_seed, level):
    used, seen = Counter(), Counter()
    variants = [*game.variants, *MORE_VARIANTS.get(game.key, ())]
    for variant in variants if level == "heuristic" else variants[:1]:
        count = matches if variant is game.variants[0] else matches // 8
        jobs = [(game.key, variant, first_seed + n, level) for n in range(count)]
        outcomes = list(pool.map(outcome, jobs, chunksize=20))
        seats = ", ".join(
            f"{fmean(each):.0%}" for each in zip(*(b.shares for b in outcomes), strict=True)
        )
        turns = fmean(each.turns for each in outcomes)
        print(f"{game.key} {variant.name}, {count} matches of {turns:.0f} turns; by seat {seats}")
        if blows := Counter(each.last_blow for each in outcomes if each.last_blow):
            causes = ", ".join(f"{what} {blows[what] / count:.1%}" for what in BLOWS.values())
            print(f"  median {median(each.turns for each in outcomes):g}; last blow by {causes}")
        shares = defaultdict(list)
        for _, held, cards, shown, *_ in outcomes:
            used.update(cards)
            seen.update(cards | shown)
            for card, share in held.items():
                shares[card].append(share)
        if variant is game.variants[0] and shares:
            print(
                "  " + ", ".join(f"{card} {fmean(won):.1%}" for card, won in sorted(shares.items()))
            )
    rates = sorted((used[card] / seen[card], card) for card in game.cards if seen[card])
    print("  least used when seen: " + ", ".join(f"{card} {rate:.0%}" for rate, card in rates[:6]))


def main(matches="4000", only=None, first_seed="0", level="heuristic"):
    with ProcessPoolExecutor() as pool:
        for game in registry.newest():
            if only in (None, game.key):
                report(pool, game, int(matches), int(first_seed), level)


if __name__ == "__main__":
    main(*sys.argv[1:])
