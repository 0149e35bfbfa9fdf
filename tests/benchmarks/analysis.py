"""Measures the analysis: its chances against results, its marks against a far longer search, and
its CPU time.

python -m tests.benchmarks.analysis GAME [MATCHES [MARKS [SAMPLES...]]]

SAMPLES are where the chances are measured: `two` and `larger` between heuristic bots, and `search`
at two seats. By default all three are.
"""

import random
import sys
import time
from collections import defaultdict
from itertools import count, cycle
from math import hypot, inf
from statistics import fmean

from events.match import play, schedule
from games import registry
from tests.games.simulation import Simulation, by_heuristic, by_search
from tests.matches import in_memory
from workers.bots.analysis import Review
from workers.bots.chance import BotChance
from workers.bots.chances import chances
from workers.bots.evaluator import evaluator_of, seat_count
from workers.bots.levels import answer
from workers.bots.mistakes import CLEAR_COST
from workers.bots.playouts import Budget, Playouts
from workers.bots.search import Search

# The longer search has fresh tables, and looks three times as far ahead.
LONG_PAIRS, LONG_HORIZONS = 96, 3
POSITIONS_A_MATCH = 12


def forecasts(game, variant, player, number):
    """Yields for some positions: the third of the match, both forecasts, and the result."""
    match, states = Simulation(game, variant, f"analysis {number}"), []
    while match.result is None:
        states.append(match.state.copy())
        match.advance(player)
    evaluator = evaluator_of(game, variant.seats)
    result = chances(evaluator, match.state, variant.seats)
    for step in range(POSITIONS_A_MATCH):
        state = states[int((step + 0.5) / POSITIONS_A_MATCH * len(states))]
        for seat, chance in enumerate(chances(evaluator, state, variant.seats)):
            yield 3 * step // POSITIONS_A_MATCH, chance, game.prospects(state, seat), result[seat]


def mean_gap(matches):
    """In points, with its 95% interval. The gaps of one match share a result, so count as one."""
    total = sum(map(len, matches))
    mean = sum(map(sum, matches)) / total
    error = hypot(*(sum(gaps) - mean * len(gaps) for gaps in matches)) / total
    return f"{100 * mean:+.1f} ± {196 * error:.1f}"


def report_chances(game, name, variants, player, matches):
    rows, bands = [], defaultdict(lambda: defaultdict(list))
    for number, variant in zip(range(matches), cycle(variants)):
        for row in forecasts(game, variant, player, number):
            _, chance, _, won = row
            bands[min(4, int(chance * 5))][number].append(won - chance)
            rows.append(row)
    errors = ", ".join(mean_gap(bands[band].values()) for band in sorted(bands))
    print(f"{name}, {matches} matches: won less forecast, in points, by fifths: {errors}")
    for column, source in ((1, "network"), (2, "prospects")):
        scores = [fmean((r[column] - r[3]) ** 2 for r in rows if r[0] == t) for t in range(3)]
        print(f"  Brier, {source}: " + ", ".join(f"{score:.3f}" for score in scores), flush=True)


def reviewed(game, variant, number):
    """Plays a match with `search` in one seat. Returns its marks, and the seconds they took."""
    seats = ["bot:search"] + ["bot:heuristic"] * (variant.seats - 1)
    terms = {"options": dict(variant.options), "seed": f"{number:064x}", "first_seat": None}
    pending = in_memory(*seats, game=game, **terms)
    while tasks := schedule.bot_tasks(pending.match):
        ask = tasks[0].ask
        play.move(pending, "bot", ask.seat, answer(pending.match, ask, Search(steady=False)))
    began = time.process_time()
    return Review(pending.events).mistakes(), time.process_time() - began


def long_cost(game, mark):
    turns, chance = LONG_HORIZONS * game.horizon, BotChance(f"longer {mark.seq}")
    evaluator = evaluator_of(game, seat_count(game, game.imagine(mark.view, BotChance(0))))
    playouts = Playouts(evaluator, mark.view, mark.ask, turns, Budget(inf), chance)
    pairs = (playouts.compare([mark.better, mark.played]) for _ in range(LONG_PAIRS))
    return fmean(better.chance - played.chance for better, played in pairs)


def report_marks(game, wanted):
    """Goes through every variant, and then on at two seats until it has enough marks."""
    marks, seconds = [], []
    for number in count():
        if number >= len(game.variants) and (len(marks) >= wanted or number >= 3 * wanted):
            break
        variant = game.variants[number if number < len(game.variants) else 0]
        found, took = reviewed(game, variant, number)
        marks += found
        seconds.append(took)
    print(f"{len(seconds)} analyses took {fmean(seconds):.1f} s each, {max(seconds):.1f} at most")
    print(f"{len(marks)} marks, {sum(not mark.ask.seat for mark in marks)} of them against search")
    marks = random.Random(0).sample(marks, min(wanted, len(marks)))
    costs = [long_cost(game, mark) for mark in marks]
    held = sum(cost >= CLEAR_COST / 2 for cost in costs)
    print(f"  {held} of {len(marks)} cost {CLEAR_COST / 2:.0%} or more in the longer search")
    print(f"  mean cost {fmean(m.cost for m in marks):.1%} as marked, {fmean(costs):.1%} there")


def main(key, matches="1500", marks="25", *samples):
    game, many = registry.find(key), int(matches)
    larger = [variant for variant in game.variants if variant.seats > 2]
    known = {
        "two": ("heuristic, two seats", game.variants[:1], by_heuristic, many),
        "larger": ("heuristic, larger tables", larger, by_heuristic, many // 5),
        "search": ("search, two seats", game.variants[:1], by_search, many // 5),
    }
    if many:
        for sample in samples or known:
            report_chances(game, *known[sample])
    if int(marks):
        report_marks(game, int(marks))


if __name__ == "__main__":
    main(*sys.argv[1:])
