"""Information-set Monte Carlo search, for any game.

Each round samples a full state that fits the seat's view, and plays every candidate move on it with
the same dice. The game's heuristic plays on for a few turns, and the game scores the position. The
worse candidates are dropped as the budget is spent.
"""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from games.chance import Chance
from games.game import AnyGame
from games.protocol import Ask, Move, Table

_CANDIDATES = 6
# Another move replaces the heuristic's only if it leads by this many standard errors.
_CONFIDENCE = 0.8


class _PairedDice(Chance):
    """Each kind of die has its own stream, so a move that uses one leaves the others in step."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._streams: dict[str, random.Random] = {}

    def below(self, bound: int) -> int:
        return self.roll(bound) - 1

    def roll(self, sides: int, what: str = "") -> int:
        if what not in self._streams:
            self._streams[what] = random.Random(f"{self._seed} {what}")
        return int(self._streams[what].random() * sides) + 1


@dataclass(frozen=True)
class Search:
    """The search bot. `budget` counts simulated moves, so it is repeatable; `seconds` cuts it
    short.

    A `steady` search spends its budget on a forced move too, since a fast answer would reveal that
    it had no choice.
    """

    budget: int
    seconds: float = math.inf
    steady: bool = True

    def __call__(self, game: AnyGame, view: Any, ask: Ask, chance: Chance) -> Move:
        return self.among(game, lambda: game.imagine(view, chance), ask, chance)

    def among(self, game: AnyGame, imagine: Callable[[], Any], ask: Ask, chance: Chance) -> Move:
        """Returns the best move found over the states that `imagine` samples."""
        until, first = time.monotonic() + self.seconds, imagine()
        usual = game.heuristic(first, ask, chance)
        others = [move for move in game.choices(first, ask).moves if move != usual]
        if not (others or self.steady):
            return usual
        seed, spent = chance.below(2**32), len(others)
        others.sort(key=lambda move: -_playout(game, first, ask, move, seed, turns=0)[0])
        # For each candidate, how much better than the usual move it has done in each round.
        leads: dict[Move, list[float]] = {move: [] for move in others[: _CANDIDATES - 1]}
        while spent < self.budget and time.monotonic() < until:
            table, seed = imagine(), chance.below(2**32)
            baseline, moves = _playout(game, table, ask, usual, seed, game.horizon)
            spent += moves
            for move, lead in leads.items():
                value, moves = _playout(game, table, ask, move, seed, game.horizon)
                lead.append(value - baseline)
                spent += moves
            if len(leads) > max(1, _CANDIDATES * max(0, 1 - spent / self.budget) ** 1.5):
                del leads[min(leads, key=lambda move: fmean(leads[move]))]
        best = max(leads, key=lambda move: _lower_bound(leads[move]), default=None)
        return best if best and _lower_bound(leads[best]) > 0 else usual


def _lower_bound(leads: list[float]) -> float:
    if len(leads) < 3:
        return 0.0
    return fmean(leads) - _CONFIDENCE * stdev(leads) / math.sqrt(len(leads))


def _playout(
    game: AnyGame, state: Any, ask: Ask, move: Move, seed: int, turns: int
) -> tuple[float, int]:
    """Plays the move and `turns` more turns. Returns the seat's prospects and the moves played."""
    table, moves, last = Table(state.copy(), _PairedDice(seed)), 1, game.turn(state) + turns
    game.decide(table, ask.seat, move)
    while (asks := game.asks(table.state)) and game.turn(table.state) < last:
        game.decide(table, asks[0].seat, game.heuristic(table.state, asks[0], table.chance))
        moves += 1
    if asks:
        return game.prospects(table.state, ask.seat), moves
    winners = game.standings(table.state).winners
    return float(ask.seat in winners) if winners else 0.5, moves
