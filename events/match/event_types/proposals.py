"""The events by which the players, or a director, pause, resume or abandon a match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from events.event import Event
from events.fields import Timestamp, public
from events.match.decisions import Asked
from events.match.event_types.base import EventData, Scene, Signable, seat_of
from events.match.event_types.results import MatchResult
from events.times import millis

if TYPE_CHECKING:
    from events.match.state import Match

ProposalKind = Literal["pause", "resume", "abandon"]


@dataclass(frozen=True, kw_only=True)
class ProposalMade(Signable):
    """A player proposes to pause, resume or abandon. It replaces that seat's earlier proposal."""

    type = "proposal.made"
    since = 2

    kind: ProposalKind = public()

    def apply(self, match: Match, event: Event) -> None:
        seat, made = seat_of(event), match.proposals_made
        match.proposals = match.proposals | {seat: self.kind}
        match.proposals_made = made | {seat: made.get(seat, 0) + 1}
        self.note_signature(match, event)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"{scene.actor_name} proposes to {self.kind} the match."


@dataclass(frozen=True, kw_only=True)
class MatchPaused(EventData):
    """The players have agreed on a pause, or a director has made one. No clock runs."""

    type = "match.paused"
    since = 2
    announced = True

    def apply(self, match: Match, event: Event) -> None:
        match.paused_at, match.proposals = match.at, {}

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"The match is paused{_by_director(scene)}."


@dataclass(frozen=True, kw_only=True)
class MatchResumed(EventData):
    """A pause ends."""

    type = "match.resumed"
    since = 2
    announced = True

    asked: Sequence[Asked] = public(
        "Every open decision, under a new id, with the time that it had and at least a minute."
    )
    join_by: Timestamp | None = public(
        "The new `join_by` of a match that is waiting.", default=None, since=2
    )

    def apply(self, match: Match, event: Event) -> None:
        match.paused_at, match.proposals = None, {}
        if self.join_by:
            # The time given back covers any outage during the pause.
            match.join_by, match.credited_to = millis(self.join_by), match.at
        else:
            match.open_decisions(self.asked)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield "The clock for joining runs again." if self.join_by else "Play resumes."


@dataclass(frozen=True, kw_only=True)
class MatchAbandoned(EventData):
    """Everyone who is still playing has proposed to abandon the match. It counts for nobody."""

    type = "match.abandoned"
    since = 2

    result: MatchResult = public()

    def apply(self, match: Match, event: Event) -> None:
        match.finish(self.result)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield "The match is abandoned by agreement, and counts for nobody."


def _by_director(scene: Scene) -> str:
    return " by the tournament's director" * (scene.actor["by"] == "director")
