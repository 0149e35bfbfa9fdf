"""What a game provides so that a value network can play it.

Everything here depends only on what the seat may know, even when it is given the true state. So
training can play on the true state, and a bot needs to imagine only one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any, ClassVar, Generic

from games.chance import Chance
from games.protocol import Ask, Effect, Move, S, Seat, Table

EffectTypes = Collection[type[Effect[Any]]]


class Foresight(ABC, Generic[S]):
    """Lists a seat's sensible moves, looks one move ahead, and describes positions in numbers."""

    # `advance` stops before or after these effects, or leaves them out, to keep chance out of it.
    stops_before: ClassVar[EffectTypes] = ()
    stops_after: ClassVar[EffectTypes] = ()
    leaves_out: ClassVar[EffectTypes] = ()

    @abstractmethod
    def candidates(self, state: S, ask: Ask) -> Sequence[Move]:
        """The legal moves that are worth comparing. If it is empty, the heuristic decides."""

    @abstractmethod
    def outcomes(self, state: S, seat: Seat, move: Move) -> Sequence[S]:
        """Where a legal move leads, before the next draw or roll. Empty if that cannot be said.

        A move that is itself a gamble gives a few typical positions, which count equally.
        """

    @abstractmethod
    def features(self, state: S, seat: Seat) -> list[float]:
        """A position as the seat sees it, in as many numbers at one table size as at another."""

    @abstractmethod
    def margin(self, state: S, seat: Seat) -> float | None:
        """How well the seat has finished, mostly from -1 to 1. None while it is still playing."""

    @abstractmethod
    def reshuffled(self, state: S, chance: Chance) -> S:
        """A copy with the same hands, and the decks in another order."""

    def reluctance(self, state: S, move: Move) -> float:
        """The margin that a bot gives up rather than make this move, to keep a match moving."""
        return 0

    def advance(self, state: S, rules: Callable[[Table[S]], None], dice: Sequence[int] = (1,)) -> S:
        """Runs some rules on a copy, as far as chance allows. Dice show these faces in turn."""
        table = _ShortTable(state.copy(), _LoadedDice(dice), self)
        with suppress(_Stopped):
            rules(table)
        return table.state


class _Stopped(Exception):
    """The rules have reached a point that depends on chance."""


class _LoadedDice(Chance):
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = cycle(faces)

    def below(self, bound: int) -> int:
        return (next(self._faces) - 1) % bound


class _ShortTable(Table[S]):
    def __init__(self, state: S, chance: Chance, foresight: Foresight[S]) -> None:
        super().__init__(state, chance)
        self._foresight = foresight

    def emit(self, effect: Effect[S]) -> None:
        kind, foresight = type(effect), self._foresight
        if kind in foresight.stops_before:
            raise _Stopped
        if kind not in foresight.leaves_out:
            effect.apply(self.state)
        if kind in foresight.stops_after:
            raise _Stopped
