"""Records how each die and shuffle follows from the seed, for case files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from events.fields import Count, Positive
from events.match import Match
from events.match.chance import SeededChance
from events.match.pending_events import PendingEvents
from games.chance import Sortable, T


@dataclass
class DrawOfChance:
    """One draw under the match key."""

    n: Annotated[Count, "Its number, from 0."]
    number: Annotated[str, "The first 8 bytes of its HMAC, in hex."]
    bound: Positive
    value: Annotated[Count, "`number` modulo `bound`."]


@dataclass
class UseOfChance:
    """A die or a shuffle, and how it follows from the seed."""

    kind: Literal["die", "shuffle"]
    what: Annotated[str, "Which die or deck."]
    text: Annotated[str, "The calculation, in words."]
    result: Annotated[list[str], "The face, or the deck from the top."]
    steps: list[DrawOfChance]


class TracedChance(SeededChance):
    """Adds each die and shuffle to `trace`, with the draws that made it."""

    def __init__(self, key: bytes, drawn: int, trace: list[UseOfChance]) -> None:
        super().__init__(key, drawn)
        self._trace = trace
        self._steps: list[DrawOfChance] = []

    def below(self, bound: int) -> int:
        value = super().below(bound)
        number = f"{self.number(self.drawn - 1):016x}"
        self._steps.append(DrawOfChance(self.drawn - 1, number, bound, value))
        return value

    def roll(self, sides: int, what: str = "") -> int:
        face = super().roll(sides, what)
        step = self._steps[-1]
        text = (
            f"Draw {step.n} is 0x{step.number}. Divided by {sides} it leaves {face - 1}, "
            f"which is face {face} of {sides}."
        )
        self._note("die", what, text, [str(face)])
        return face

    def pick(self, items: Sequence[T], what: str = "") -> T:
        item = super().pick(items, what)
        die = self._trace[-1]
        die.text += f" Of {', '.join(map(str, items))}, that is {item}."
        die.result = [str(item)]
        return item

    def shuffled(self, items: Iterable[Sortable], what: str = "") -> list[Sortable]:
        first, deck = self.drawn, super().shuffled(items, what)
        text = (
            f"From draw {first} on, the {len(deck)} cards are shuffled from sorted order: each "
            "place, from the last to the second, swaps with the place that its draw names."
        )
        self._note("shuffle", what, text, [str(card) for card in deck])
        return deck

    def _note(
        self, kind: Literal["die", "shuffle"], what: str, text: str, result: list[str]
    ) -> None:
        steps, self._steps = self._steps, []
        self._trace.append(UseOfChance(kind, what, text, result, steps))


class TracedEvents(PendingEvents):
    def __init__(self, match: Match, now: int) -> None:
        super().__init__(match, now)
        self.trace: list[UseOfChance] = []

    def chance(self) -> TracedChance:
        return TracedChance(self.match.key, self.match.drawn, self.trace)
