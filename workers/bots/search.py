"""The `search` bot. It looks one move ahead with the game's evaluator, and takes the best.

If the budget allows, it then plays out the moves that came close, which can change its mind.
"""

import math
import time
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean, variance
from typing import Any

from games.chance import Chance
from games.game import AnyGame
from games.protocol import Ask, Move
from workers.bots.defaults import DEFAULT_BUDGET
from workers.bots.evaluator import Rated, evaluator_of, seat_count
from workers.bots.playouts import Budget, Exhausted, Playouts

# With fewer simulated moves than this, playouts are too few to say anything.
_ENOUGH_FOR_PLAYOUTS = 200
_CONTENDERS = 3
# The evaluator's usual error in the difference between two moves, as a chance of winning.
_DOUBT = 0.015
# A steady search answers no sooner than this, which is well after its work is usually done.
_SECONDS_A_MOVE, _LONGEST_WAIT = 0.0006, 0.03


@dataclass(frozen=True)
class Search:
    """`budget` counts simulated moves, so a search is repeatable. `seconds` cuts it short.

    A quick answer would reveal that the seat had little choice. So a `steady` search spends its
    whole budget on every decision, and then waits to answer at a fixed time.
    """

    budget: int = DEFAULT_BUDGET
    seconds: float = math.inf
    steady: bool = True

    def __call__(self, game: AnyGame, view: Any, ask: Ask, chance: Chance) -> Move:
        began = time.monotonic()
        budget, state = Budget(self.budget, began + self.seconds), game.imagine(view, chance)
        evaluator = evaluator_of(game, seat_count(game, state))
        moves = list(evaluator.candidates(state, ask))
        if not 0 < len(moves) <= self.budget:
            moves = [*dict.fromkeys([game.heuristic(state, ask, chance), *moves])][: self.budget]
        ranked = evaluator.ranked(state, ask, moves, chance)
        budget.moves -= len(moves)
        close = [r for r in ranked if r.rating.worth > ranked[0].rating.worth - 4 * _DOUBT]
        move = ranked[0].move if ranked else moves[0]
        if len(close) > 1 and close[0].rating.chance < 1 and budget.moves >= _ENOUGH_FOR_PLAYOUTS:
            playouts = Playouts(evaluator, view, ask, game.horizon, budget, chance)
            move = _best_in_playouts(playouts, close[:_CONTENDERS])
        if self.steady:
            with suppress(Exhausted):
                while True:
                    budget.spend(len(moves))
                    evaluator.rate(state, ask.seat, moves, chance)
            wait = min(self.budget * _SECONDS_A_MOVE, _LONGEST_WAIT, self.seconds)
            time.sleep(max(0, began + wait - time.monotonic()))
        return move


def _best_in_playouts(playouts: Playouts, contenders: list[Rated]) -> Move:
    """Spends the budget on the contenders, of which the evaluator prefers the first."""
    moves, rounds = [each.move for each in contenders], []
    with suppress(Exhausted):
        while True:
            rounds.append([rating.worth for rating in playouts.compare(moves)])
    if len(rounds) < 3:
        return moves[0]

    def lead(at: int) -> float:
        """Weighs the evaluator's opinion against the playouts', by how sure each is."""
        expected = contenders[at].rating.worth - contenders[0].rating.worth
        leads = [worths[at] - worths[0] for worths in rounds]
        error = (variance(leads) + _DOUBT**2) / len(leads)
        return (expected * error + fmean(leads) * _DOUBT**2) / (error + _DOUBT**2)

    return moves[max(range(len(moves)), key=lead)]
