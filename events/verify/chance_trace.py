"""Chance that shows its working."""

from collections.abc import Iterable, Sequence

from events.match import Match
from events.match.chance import SeededChance
from events.match.pending_events import PendingEvents
from games.chance import Sortable, T
from games.shapes import Json


class TracedChance(SeededChance):
    """Adds each die and shuffle to `trace`, with the draws that made it."""

    def __init__(self, key: bytes, drawn: int, trace: list[Json]) -> None:
        super().__init__(key, drawn)
        self._trace = trace
        self._steps: list[Json] = []

    def below(self, bound: int) -> int:
        value = super().below(bound)
        number = f"{self.number(self.drawn - 1):016x}"
        self._steps.append({"n": self.drawn - 1, "number": number, "bound": bound, "value": value})
        return value

    def roll(self, sides: int, what: str = "") -> int:
        face = super().roll(sides, what)
        step = self._steps[-1]
        text = (
            f"Draw {step['n']} is 0x{step['number']}. Divided by {sides} it leaves {face - 1}, "
            f"which is face {face} of {sides}."
        )
        self._note("die", what, text, [str(face)])
        return face

    def pick(self, items: Sequence[T], what: str = "") -> T:
        item = super().pick(items, what)
        die = self._trace[-1]
        die["text"] += f" Of {', '.join(map(str, items))}, that is {item}."
        die["result"] = [str(item)]
        return item

    def shuffled(self, items: Iterable[Sortable], what: str = "") -> list[Sortable]:
        first, deck = self.drawn, super().shuffled(items, what)
        text = (
            f"From draw {first} on, the {len(deck)} cards are shuffled from sorted order: each "
            "place, from the last to the second, swaps with the place that its draw names."
        )
        self._note("shuffle", what, text, [str(card) for card in deck])
        return deck

    def _note(self, kind: str, what: str, text: str, result: list[str]) -> None:
        steps, self._steps = self._steps, []
        self._trace.append(
            {"kind": kind, "what": what, "text": text, "result": result, "steps": steps}
        )


class TracedEvents(PendingEvents):
    def __init__(self, match: Match, now: int) -> None:
        super().__init__(match, now)
        self.trace: list[Json] = []

    def chance(self) -> TracedChance:
        return TracedChance(self.match.key, self.match.drawn, self.trace)
