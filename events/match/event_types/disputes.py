"""The events of a dispute. What was said is in a side stream, and the log has only its hash."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from events.event import Event
from events.fields import Hex32, SeatNumber, Seq, public
from events.match.event_types.base import EventData, Scene
from events.match.event_types.results import MatchResult, result_sentence

if TYPE_CHECKING:
    from events.match.state import Match

Verdict = Literal["upheld", "rejected"]
Remedy = Literal["none", "void", "set_result"]

WORDS = "The SHA-256 of `{salt, reason}` in RFC 8785 form, with a filing's `receipts`."


class Dispute(NamedTuple):
    """A dispute's events."""

    filed: Event
    ruled: Event | None = None
    replies: tuple[Event, ...] = ()

    @property
    def events(self) -> tuple[Event, ...]:
        return self.filed, *self.replies, *([self.ruled] if self.ruled else [])


@dataclass(frozen=True, kw_only=True)
class DisputeFiled(EventData):
    """A player disputes an event."""

    type = "dispute.filed"
    announced = True

    player: str = public("The player's id.")
    disputed: Seq = public("That event's `seq`.")
    words: Hex32 = public(WORDS)

    def apply(self, match: Match, event: Event) -> None:
        match.disputes = match.disputes | {match.seq: Dispute(event)}

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"{scene.actor_name} disputes event {self.disputed}."


@dataclass(frozen=True, kw_only=True)
class DisputeReplied(EventData):
    """Another seat answers a dispute that is open."""

    type = "dispute.replied"
    since = 2
    announced = True

    player: str = public("The player's id.")
    dispute: Seq = public("The `seq` of its filing.")
    words: Hex32 = public(WORDS)

    def apply(self, match: Match, event: Event) -> None:
        dispute = match.disputes[self.dispute]
        answered = dispute._replace(replies=(*dispute.replies, event))
        match.disputes = match.disputes | {self.dispute: answered}

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"{scene.actor_name} replies to the dispute filed in event {self.dispute}."


@dataclass(frozen=True, kw_only=True)
class DisputeRuled(EventData):
    """An arbiter rules on a dispute."""

    type = "dispute.ruled"
    announced = True

    player: str = public("The arbiter's id.")
    dispute: Seq = public("The `seq` of its filing.")
    verdict: Verdict = public()
    remedy: Remedy = public()
    winners: Sequence[SeatNumber] | None = public("With `set_result`.", default=None, since=1)
    words: Hex32 = public(WORDS)
    result: MatchResult | None = public(
        "With a remedy. It replaces any earlier result.", default=None, since=1
    )

    def apply(self, match: Match, event: Event) -> None:
        ruled = match.disputes[self.dispute]._replace(ruled=event)
        match.disputes = match.disputes | {self.dispute: ruled}
        if self.result:
            match.finish(self.result)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"The dispute filed in event {self.dispute} is {self.verdict}."
        yield result_sentence(self.result, scene.seat_names)
