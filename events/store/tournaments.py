"""The repository of tournaments, and their lists.

The append itself files a tournament in its lists, so they are never behind and need no projector.
"""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from events.event import Event
from events.match.state import Status
from events.problem import Problem
from events.store.event_store import TOURNAMENTS, Change, EventStore
from events.store.keys import partition_key, partition_of
from events.store.outbox import OutboxEntry
from events.store.redis_store import Store
from events.store.repository import Repository
from events.store.timers import Lane
from events.tournament import Tournament, rounds
from events.tournament.event_types import EVENT_TYPES
from events.tournament.pending_events import PendingTournamentEvents

_CACHED = 200
_EVERY = "all"


class Tournaments(Repository[Tournament, PendingTournamentEvents]):
    """Loads tournaments and appends to them. The rest of the service uses `events.commands`."""

    def __init__(self, store: Store) -> None:
        super().__init__(EventStore(store, TOURNAMENTS), _CACHED)

    def change(self, pending: PendingTournamentEvents) -> Change:
        tournament, events = pending.tournament, pending.events
        outbox = [
            OutboxEntry(
                TOURNAMENTS.name, tournament.id, e["seq"], e["hash"], e["type"], tournament.status
            )
            for e in events
            if EVENT_TYPES[e["type"]].announced
        ]
        named = [event["data"]["player"] for event in events if "player" in event["data"]]
        lists = lists_of(tournament, tournament.entrants + named if tournament.over else named)
        return Change(tournament.id, events, timers_of(tournament), outbox, lists=lists)

    def newest(self, status: str | None, past: str | None, limit: int) -> list[str]:
        """Returns the places that follow `past` in a list, newest first. A place is `TIME-ID`."""
        start = f"({past}" if past else "+"
        pipeline = self.store.redis.pipeline(transaction=False)
        for partition in self.store.partitions:
            pipeline.zrevrangebylex(_list_key(partition, status or _EVERY), start, "-", 0, limit)
        merged = heapq.merge(*pipeline.execute(), reverse=True)
        return [place.decode() for place in islice(merged, limit)]

    def ids(self) -> Iterator[str]:
        """Yields the id of every tournament, archived or not."""
        places = self.newest(None, None, _CACHED)
        while places:
            yield from map(id_in, places)
            places = self.newest(None, places[-1], _CACHED)

    def involving(self, player: str) -> list[str]:
        """Returns the ids of the tournaments, not yet over, that a player directs or is in."""
        pipeline = self.store.redis.pipeline(transaction=False)
        for partition in self.store.partitions:
            pipeline.zrange(_list_key(partition, f"player:{player}"), 0, -1)
        return [id_in(place.decode()) for places in pipeline.execute() for place in places]

    def _replayed(self, events: Iterable[Event]) -> Tournament:
        return Tournament.replayed(events)

    def _begin(self, state: Tournament, now: int) -> PendingTournamentEvents:
        return PendingTournamentEvents(state, now)

    def _not_found(self) -> Problem:
        return Problem("not-found", "There is no such tournament. Check the id.")


def id_in(place: str) -> str:
    return place.partition("-")[2]


def timers_of(tournament: Tournament) -> dict[Lane, int | None]:
    """Returns when the tournament next needs a worker, in each of its lanes."""
    due = tournament.at if tournament.matches_behind else rounds.next_step_at(tournament)
    settled = tournament.over and due is None
    return {"tournaments": due, "archive": tournament.at if settled else None}


def lists_of(tournament: Tournament, players: Iterable[str]) -> list[tuple[str, str, bool]]:
    """Returns its entries for `Change.lists`: by status, for its director and for these players."""
    director = tournament.terms.director
    involved = set() if tournament.over else {director, *tournament.active}
    filed = {_EVERY: True} | {status: status == tournament.status for status in get_args(Status)}
    filed |= {f"player:{player}": player in involved for player in (director, *players)}
    partition, place = partition_of(tournament.id), f"{tournament.created_at:013d}-{tournament.id}"
    return [(_list_key(partition, name), place, is_in) for name, is_in in filed.items()]


def _list_key(partition: int, name: str) -> str:
    return f"{partition_key(partition, 'tournaments')}:{name}"
