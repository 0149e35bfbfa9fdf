"""Finds the moves that clearly cost the most, from what their players could know.

The evaluator names suspects by looking one move ahead. A suspect is marked only if playouts
agree, on tables imagined from its player's view. So no hidden card or later roll counts against it.
"""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.protocol import Ask, Move, Seat
from workers.bots.chance import BotChance
from workers.bots.evaluator import Evaluator
from workers.bots.playouts import Budget, Exhausted, Playouts

# The games in which marks are measured to hold up: see docs/training.md.
MARKED_GAMES = frozenset({"campaign-secrets", "election-night", "cubicles"})
MOST_FOR_A_SEAT = 3
# As chances of winning: what makes a move a suspect, and what it must cost in the playouts.
SUSPECT_COST, CLEAR_COST = 0.03, 0.04
# A suspect is first judged after the fewest pairs of playouts, and is dropped after the most.
FEWEST_PAIRS, MOST_PAIRS = 16, 48
STANDARD_ERRORS = 2.5
# The moves that may be simulated for a match of two. Larger tables get fewer, as each is slower.
BUDGET = 30_000


class Mistake(NamedTuple):
    """A move, with what its player saw, a better move, and the chance that lies between them."""

    seq: int
    view: Any
    ask: Ask
    played: Move
    better: Move
    cost: float


def suspect(evaluator: Evaluator, seq: int, view: Any, ask: Ask, played: Move) -> Mistake | None:
    """Returns the move as a possible mistake, if the evaluator rates another clearly higher."""
    chance = BotChance(f"suspect {seq}")
    state = evaluator.game.imagine(view, chance)
    others = [move for move in evaluator.candidates(state, ask) if move != played]
    if not others:
        return None
    ranked = evaluator.ranked(state, ask, [played, *others], chance)
    own = next((each for each in ranked if each.move == played), None)
    if own is None or (cost := ranked[0].rating.chance - own.rating.chance) < SUSPECT_COST:
        return None
    return Mistake(seq, view, ask, played, ranked[0].move, cost)


def confirmed(evaluator: Evaluator, suspects: Iterable[Mistake], seats: int) -> list[Mistake]:
    """Returns the suspects that playouts confirm, trying the worst first while the budget lasts."""
    budget, found, marks = Budget(BUDGET * 6 / (4 + seats)), [], Counter[Seat]()
    with suppress(Exhausted):
        for each in sorted(suspects, key=lambda each: -each.cost):
            if marks[each.ask.seat] < MOST_FOR_A_SEAT and (cost := _cost(evaluator, each, budget)):
                found.append(each._replace(cost=cost))
                marks[each.ask.seat] += 1
    return found


def _cost(evaluator: Evaluator, mistake: Mistake, budget: Budget) -> float | None:
    """Returns what the move cost in playouts, if that is clearly something."""
    chance, turns = BotChance(f"playouts {mistake.seq}"), evaluator.game.horizon
    playouts = Playouts(evaluator, mistake.view, mistake.ask, turns, budget, chance)
    losses: list[float] = []
    while len(losses) < MOST_PAIRS:
        for _ in range(FEWEST_PAIRS):
            better, played = playouts.compare([mistake.better, mistake.played])
            losses.append(better.chance - played.chance)
        cost, error = fmean(losses), stdev(losses) / math.sqrt(len(losses))
        if cost >= CLEAR_COST and cost - STANDARD_ERRORS * error >= CLEAR_COST / 2:
            return cost
        if cost + error < CLEAR_COST:
            break
    return None
