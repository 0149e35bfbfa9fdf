"""Seeded matches of every variant, with everything accounted for after every move.

Each variant of rules version 2 or later is played as often again with seats leaving at random.

python -m tests.benchmarks.soak [MATCHES [GAME]]
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from games import registry
from games.shapes import effects_of, moves_of, plain
from tests.every_game.leaving import PROPERTIES, Walkout, check
from tests.games.simulation import MOST_MOVES, Simulation, at_random, by_heuristic


@dataclass
class Tally:
    lengths: list = field(default_factory=list)
    endings: Counter = field(default_factory=Counter)
    moves: set = field(default_factory=set)
    effects: set = field(default_factory=set)
    cards: set = field(default_factory=set)


def soak(key, variant, matches):
    """Odd seeds seat one random player, who makes the moves that good play avoids."""
    game, tally = registry.find(key), Tally()
    for seed in range(matches):
        players = [by_heuristic] * variant.seats
        if seed % 2:
            players[seed // 2 % variant.seats] = at_random
        table = Simulation(game, variant, seed)
        box = game.inventory(game.new_state(variant.seats, table.options))
        while table.result is None:
            assert len(table.steps) < MOST_MOVES, f"{key} {variant.name}: seed {seed} never ends"
            table.advance(players)
            assert game.inventory(table.state) == box, f"{key} {variant.name}: seed {seed}"
        tally.lengths.append(len(table.steps) - 1)
        tally.endings[table.result.reason] += 1
        tally.moves |= {step.move.type for step in table.steps[1:]}
        tally.effects |= {effect.type for effect in table.effects}
        tally.cards |= set(words_in(played(table))) & game.cards.keys()
    return tally


def soak_leaving(key, variant, matches):
    """Returns how the matches ended, and how seats left. Raises if one breaks a property."""
    game, endings, exits = registry.find(key), Counter(), Counter()
    for seed in range(matches):
        walkout = Walkout(game, variant, seed)
        for holds in PROPERTIES:
            check(holds, walkout)
        endings[walkout.match.result["reason"]] += 1
        exits.update(f"{how} at {kind}" for how, kind in walkout.exits)
    return dict(endings), dict(sorted(exits.items()))


def played(table):
    """A card counts as played once a move or a public effect names it, if only by its type."""
    shown = [effect for effect in table.effects if effect.seen_by(None)]
    subjects = [effect.type.partition(".")[0] for effect in shown]
    return plain([shown, subjects, [step.move for step in table.steps]])


def words_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from words_in(inner)


def never_seen(game, tallies):
    everything = {"moves": moves_of(game), "effects": effects_of(game), "cards": game.cards}
    return {
        part: sorted(set(known).difference(*(getattr(tally, part) for tally in tallies)))
        for part, known in everything.items()
    }


def main(matches="1000", only=None):
    games = [game for game in registry.newest() if only in (None, game.key)]
    complete = True
    with ProcessPoolExecutor() as pool:
        runs = {
            game: [pool.submit(soak, game.key, variant, int(matches)) for variant in game.variants]
            for game in games
        }
        leaving = {
            f"{game.key} {variant.name}": pool.submit(soak_leaving, game.key, variant, int(matches))
            for game in games
            if game.version > 1
            for variant in game.variants
        }
        for game, running in runs.items():
            tallies = [run.result() for run in running]
            for variant, tally in zip(game.variants, tallies, strict=True):
                mean = statistics.mean(tally.lengths)
                print(f"{game.key} {variant.name}: {mean:.0f} moves, {dict(tally.endings)}")
            missed = never_seen(game, tallies)
            print(f"{game.key} never seen: {missed}", flush=True)
            complete &= not (missed["moves"] or missed["cards"])
        for name, run in leaving.items():
            endings, exits = run.result()
            print(f"{name}, with seats leaving: {endings}; {exits}", flush=True)
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
