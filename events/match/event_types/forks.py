"""The event that gives a fork its position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from events.event import Event
from events.fields import secret
from events.match.event_types.base import EventData, Scene
from events.match.position import Step, position_after

if TYPE_CHECKING:
    from events.match.state import Match


@dataclass(frozen=True, kw_only=True)
class MatchForked(EventData):
    """How a fork's position came about. Always event 2 of a fork."""

    type = "match.forked"
    since = 2

    history: Sequence[Step] = secret(
        "Every step from the deal on. Only in the whole log of a match that is over."
    )

    def apply_effects(self, match: Match, event: Event) -> None:
        match.forked_state = position_after(match.terms, self.history)

    def apply(self, match: Match, event: Event) -> None:
        """The position is all that it changes."""

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield "Play goes on from a position of an earlier match."
