"""The events by which the server gives players back time that it cost them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from events.event import Event
from events.fields import Timestamp, public
from events.match.decisions import Asked
from events.match.event_types.base import EventData, Scene
from events.times import millis
from games.protocol import counted

if TYPE_CHECKING:
    from events.match.state import Match

_JOIN_BY = "The new `join_by` of a match that is waiting."


@dataclass(frozen=True, kw_only=True)
class ClockCredited(EventData):
    """Open decisions get back the time that an outage took."""

    type = "clock.credited"

    began: Timestamp = public("When the outage began.", key="from")
    ended: Timestamp = public("When it ended.", key="to")
    asked: Sequence[Asked] = public("The decisions whose deadlines this moves.")
    join_by: Timestamp | None = public(_JOIN_BY, default=None, since=2)

    def apply(self, match: Match, event: Event) -> None:
        match.credited_to = millis(self.ended)
        if self.join_by:
            match.join_by = millis(self.join_by)
        match.decisions = match.decisions | {
            each.seat: match.decisions[each.seat]._replace(deadline=millis(each.deadline))
            for each in self.asked
        }

    def sentences(self, scene: Scene) -> Iterator[str]:
        seconds = round((millis(self.ended) - millis(self.began)) / 1000)
        down = counted(seconds, "second")
        yield f"The service was down for {down}; the clocks get that time back."


@dataclass(frozen=True, kw_only=True)
class MatchRestored(EventData):
    """The match comes back from a backup, as `practice`. Later moves may be lost."""

    type = "match.restored"

    backup_at: Timestamp = public("When the backup began.")
    asked: Sequence[Asked] = public("Every open decision, under a new id and with all of its time.")
    join_by: Timestamp | None = public(_JOIN_BY, default=None, since=2)

    def apply(self, match: Match, event: Event) -> None:
        match.restores += (match.seq,)
        if self.join_by:
            match.join_by = millis(self.join_by)
        if match.status == "playing":
            match.open_decisions(self.asked)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield (
            f"The match is restored from a backup of {self.backup_at}. Later moves may be lost, "
            "and players may have seen what comes next, so it now counts as practice."
        )
