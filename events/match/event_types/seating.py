"""The events before play.

A seat can change hands while a match waits, so their sentences name the seat and not its holder.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from events.event import Event
from events.fields import Hex32, actor_only, public
from events.match.event_types.base import EventData, Scene, seat_of
from events.match.event_types.removals import Reason
from events.match.seat_state import SigningKey
from events.match.terms import Terms
from events.times import millis
from games.protocol import counted

if TYPE_CHECKING:
    from events.match.state import Match


@dataclass(frozen=True, kw_only=True)
class MatchCreated(Terms, EventData):
    """The terms of the match. Always event 1."""

    type = "match.created"
    announced = True

    def apply(self, match: Match, event: Event) -> None:
        match.created_at = match.at
        match.join_by = millis(self.join_by) if self.join_by else None

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"A match of {scene.game.title} is set up for {counted(len(self.seats), 'seat')}."


@dataclass(frozen=True, kw_only=True)
class SeatJoined(EventData):
    """A player takes a seat."""

    type = "seat.joined"

    player: str = public("The player's id.")
    entropy: Hex32 | None = actor_only("During play, shown only to the seat that gave it.")
    signing_key: SigningKey | None = public(
        "If the seat signs its moves, proposals and resignation.", default=None, since=2
    )

    def apply(self, match: Match, event: Event) -> None:
        seat, joins = seat_of(event), match.joins_made
        match.joins_made = joins | {self.player: joins.get(self.player, 0) + 1}
        match.seats[seat] = match.seats[seat]._replace(
            status="playing",
            player=self.player,
            entropy=self.entropy,
            signing_key=self.signing_key,
            joined_seq=match.seq,
            bank_ms=1000 * match.terms.clock.bank_seconds,
        )

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"A player takes seat {scene.actor['seat']}."


@dataclass(frozen=True, kw_only=True)
class SeatLeft(EventData):
    """A seat is given up, or an invitation declined."""

    type = "seat.left"
    announced = True

    player: str = public("The player's id.")

    def apply(self, match: Match, event: Event) -> None:
        match.vacate(seat_of(event))

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"A player gives up seat {scene.actor['seat']}."


@dataclass(frozen=True, kw_only=True)
class MatchCancelled(EventData):
    """The match is called off. During play, only the operator or a director can do that."""

    type = "match.cancelled"

    expired: bool = public("True if its seats were not filled in time.", default=False, since=2)
    player: str | None = public(
        "The id of its host or of a player with a seat kept, who is gone.", default=None, since=2
    )
    reason: Reason | None = public("With `player`: why they are gone.", default=None, since=2)

    def apply(self, match: Match, event: Event) -> None:
        match.status, match.finished_at = "cancelled", match.at
        match.decisions, match.proposals, match.paused_at = {}, {}, None
        if self.expired:
            match.absent = tuple(seat.plan.player for seat in match.seats if seat.status == "empty")
        elif self.player:
            match.absent = (self.player,)

    def sentences(self, scene: Scene) -> Iterator[str]:
        by = f" by the {scene.actor['by']}" * (scene.actor["by"] in ("operator", "director"))
        why = ", as its seats were not filled in time" if self.expired else ""
        if self.reason:
            why = f", as a player whom it needs has been {self.reason}"
        yield f"The match is cancelled{by}{why}."
