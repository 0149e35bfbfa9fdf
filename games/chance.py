"""Dice and shuffles, built on one primitive so that a single recipe explains them all."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
Sortable = TypeVar("Sortable", int, str)


class Chance(ABC):
    """A source of chance. `what` names the die or the deck for whoever audits the draw."""

    @abstractmethod
    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, each as likely as the next."""

    def roll(self, sides: int, what: str = "") -> int:
        """A die, from 1 to `sides`."""
        return self.below(sides) + 1

    def pick(self, items: Sequence[T], what: str = "") -> T:
        return items[self.roll(len(items), what) - 1]

    def shuffled(self, items: Iterable[Sortable], what: str = "") -> list[Sortable]:
        """Fisher-Yates from sorted order, so a shuffle can be checked from its result alone."""
        deck = sorted(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck
