"""The events that one command would add to a log, and the match as they would leave it."""

from typing import Any

from events.event import By, Event, hash_of
from events.match import chance
from events.match.event_types.base import EventData
from events.match.state import Match, Status
from events.notes import SentWith
from events.times import stamp
from games.codec import encode
from games.protocol import Seat, Table
from games.shapes import Json


class SeededTable(Table[Any]):
    chance: chance.SeededChance


class PendingEvents:
    """Collects a command's events, and applies each to `match`. Give it a copy of a shared one."""

    def __init__(self, match: Match, now: int) -> None:
        self.match = match
        # The time of the next event, which is never before that of the last.
        self.at = max(now, match.at)
        self.events: list[Event] = []
        # The events that subscribers should hear of, each with the status that it led to.
        self.announced: list[tuple[Event, Status]] = []
        # A worker that will play the next bot move itself keeps the others off for this long.
        self.hold_bots_ms = 0
        # The token with which a seat has sent the first event. It is kept beside the log.
        self.sent_with: SentWith | None = None

    def table(self, leaving: Seat | None = None) -> SeededTable:
        """Returns the table on which the game decides the next event, with `leaving` gone from it.

        This is the one exception to "only `Match.apply` changes a match". A game reads the state
        after each effect that it emits, so the table applies effects as they come. Deciding on a
        second copy would do all that work twice, so `record` skips them instead.
        """
        match = self.match
        if match.state is None:
            match.open_table()
        if leaving is not None:
            match.state.depart(leaving)
        return SeededTable(match.state, self.chance())

    def chance(self) -> chance.SeededChance:
        return chance.SeededChance(self.match.key, self.match.drawn)

    def record(
        self,
        by: By,
        seat: Seat | None,
        data: EventData,
        version: int = 1,
        verbatim: Json | None = None,
    ) -> Event:
        """Makes the next event in the chain, applies it and returns it.

        The event's version follows from its fields. Pass one if it gives old fields a new meaning.
        `verbatim` has fields to store exactly as a player signed them, with no defaults filled in.
        """
        match, (stored, needed) = self.match, encode(data)
        event: Event = {
            "v": max(version, needed),
            "match": match.id,
            "seq": match.seq + 1,
            "type": data.type,
            "at": stamp(self.at),
            "actor": {"by": by, "seat": seat},
            "data": stored | verbatim if verbatim else stored,
            "prev": match.hash,
            "salt": chance.salt(match.terms.seed, match.seq + 1),
            "hash": "",
        }
        event["hash"] = hash_of(event)
        match.apply(event, decided=data)
        self.events.append(event)
        if data.announced or match.over:
            self.announced.append((event, match.status))
        return event
