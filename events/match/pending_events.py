"""The events that one command would add to a log, and the match as they would leave it."""

from events.event import FORMAT_VERSION, By, Event, hash_of
from events.match import chance
from events.match.state import Match
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json


class PendingEvents:
    """Changes the match that it is given: pass a copy of one that must be kept."""

    def __init__(self, match: Match, now: int) -> None:
        self.match = match
        self.at = max(now, match.at)
        self.events: list[Event] = []

    def chance(self) -> chance.SeededChance:
        return chance.SeededChance(self.match.key, self.match.drawn)

    def record(self, kind: str, by: By, seat: Seat | None, data: Json) -> Event:
        match = self.match
        event: Event = {
            "v": FORMAT_VERSION,
            "match": match.id,
            "seq": match.seq + 1,
            "type": kind,
            "at": stamp(self.at),
            "actor": {"by": by, "seat": seat},
            "data": data,
            "prev": match.hash,
            "salt": chance.salt(match.terms.seed, match.seq + 1),
            "hash": "",
        }
        event["hash"] = hash_of(event)
        match.apply(event, played=True)
        self.events.append(event)
        return event
