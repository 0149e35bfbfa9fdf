"""What every type of event provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from events.event import Actor, Event
from events.fields import Audience, Seq, actor_only
from games.game import AnyGame

if TYPE_CHECKING:
    from events.match.state import Match


class Scene(NamedTuple):
    """What an event's sentences may mention, beside the event's own fields."""

    game: AnyGame
    seat_names: Sequence[str]
    actor: Actor

    @property
    def actor_name(self) -> str:
        seat = self.actor["seat"]
        return "" if seat is None else self.seat_names[seat]


@dataclass(frozen=True, kw_only=True)
class EventData(ABC):
    """The `data` of one type of event. A subclass's docstring and fields go into the spec."""

    type: ClassVar[str]
    # The version of the log's format that added this type.
    since: ClassVar[int] = 1
    # Whether subscribers hear of it. They also hear of every event from the match's end on.
    announced: ClassVar[bool] = False

    def apply_effects(self, match: Match, event: Event) -> None:  # noqa: B027
        """Changes the game's own state. Only a replay calls this: see `PendingEvents.table`."""

    @abstractmethod
    def apply(self, match: Match, event: Event) -> None:
        """Changes the match, whose `seq` and `at` are already this event's. It checks nothing."""

    @abstractmethod
    def sentences(self, scene: Scene) -> Iterable[str]:
        """Tells the event in words. A field that is not `public` is None here."""


@dataclass(frozen=True, kw_only=True)
class Signable(EventData):
    """An event that a seat with a `signing_key` signs, when its player sends it."""

    seen: Seq | None = actor_only(
        "With `signature`: the `seq` of the view that the player had.", default=None, since=2
    )
    # With it, a rival could test guesses at a hidden move.
    signature: str | None = actor_only(
        "The seat's own, if it signs. During play, shown only to that seat.", default=None, since=2
    )

    def note_signature(self, match: Match, event: Event) -> None:
        if self.signature:
            seat = seat_of(event)
            match.seats[seat] = match.seats[seat]._replace(signed_seq=match.seq)


@cache
def audiences(shape: type[EventData]) -> dict[str, Audience]:
    """Returns who may see each field during play, by the field's stored name."""
    found = {}
    for each in fields(shape):
        stored_name = each.metadata.get("data_key", each.name)
        found[stored_name] = each.metadata.get("metadata", {}).get("audience", "nobody")
    return found


def seat_of(event: Event) -> int:
    """Returns the seat that caused an event, for the types that always have one."""
    seat = event["actor"]["seat"]
    assert seat is not None
    return seat
