"""The events that one command would add to a tournament's log."""

from events.event import By, Event, hash_of
from events.times import stamp
from events.tournament.event_types import TournamentEvent
from events.tournament.state import Tournament
from games.codec import encode


class PendingTournamentEvents:
    """Collects a command's events, and applies each to `tournament`, which must be a copy."""

    def __init__(self, tournament: Tournament, now: int) -> None:
        self.tournament = tournament
        self.at = max(now, tournament.at)
        self.events: list[Event] = []

    def record(self, by: By, data: TournamentEvent) -> Event:
        """Makes the next event in the chain, applies it and returns it.

        It has a match's envelope, so `match` is the tournament's id. With nothing hidden, it needs
        no salt.
        """
        tournament, (stored, version) = self.tournament, encode(data)
        event: Event = {
            "v": version,
            "match": tournament.id,
            "seq": tournament.seq + 1,
            "type": data.type,
            "at": stamp(self.at),
            "actor": {"by": by, "seat": None},
            "data": stored,
            "prev": tournament.hash,
            "salt": "",
            "hash": "",
        }
        event["hash"] = hash_of(event)
        tournament.apply(event)
        self.events.append(event)
        return event
