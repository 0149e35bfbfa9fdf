"""Compares moves by playing each a few turns ahead, on many tables that fit a seat's view."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.chance import Chance
from games.protocol import Ask, Move, Table
from workers.bots.chance import PairedDice
from workers.bots.evaluator import Evaluator, Rating

# At a large table a turn can be very long, so a playout counts moves too.
_MOVES_A_TURN = 10


class Exhausted(Exception):
    """The budget is spent, or the time is up."""


@dataclass
class Budget:
    """How many more moves may be simulated, and until when on the monotonic clock."""

    moves: float
    until: float = math.inf

    def spend(self, moves: int) -> None:
        """Raises Exhausted if nothing is left for them."""
        if self.moves <= 0 or time.monotonic() >= self.until:
            raise Exhausted
        self.moves -= moves


@dataclass(frozen=True)
class Playouts:
    """Playouts for one decision. They know only the view of the seat that must make it."""

    evaluator: Evaluator
    view: Any
    ask: Ask
    turns: int
    budget: Budget
    chance: Chance

    def compare(self, moves: Sequence[Move]) -> list[Rating]:
        """Plays each move out on one new table, with the same dice. Raises Exhausted."""
        state = self.evaluator.game.imagine(self.view, self.chance)
        seed = self.chance.below(2**32)
        return [self._play(Table(state.copy(), PairedDice(seed)), move) for move in moves]

    def _play(self, table: Table[Any], move: Move) -> Rating:
        """Plays `turns` turns, and on to the seat's next decision, where it rates the position."""
        evaluator, game = self.evaluator, self.evaluator.game
        state, seat = table.state, self.ask.seat
        last, played = game.turn(state) + self.turns, 0
        game.decide(table, seat, move)
        while not (ending := evaluator.ending(state, seat)):
            ask = game.asks(state)[0]
            choice = evaluator.choose(state, ask, table.chance)
            self.budget.spend(choice.simulated)
            far_enough = game.turn(state) >= last or played >= self.turns * _MOVES_A_TURN
            if far_enough and ask.seat == seat and choice.rating:
                return choice.rating
            game.decide(table, ask.seat, choice.move)
            played += 1
        return ending
