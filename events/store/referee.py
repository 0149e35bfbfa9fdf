"""Load, decide, append: the one path by which a player, a bot or a timeout changes a match."""

import itertools
import threading
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache

from events.event import Event
from events.match import Match, play, seating
from events.match.pending_events import PendingEvents
from events.match.terms import Terms
from events.operations import heartbeat
from events.problem import Problem, no_such_match
from events.store.event_store import EventStore, Guard
from events.store.idempotency import IdempotencyClaim
from events.store.keys import partition_of
from events.store.redis_store import Store

KEPT_MATCHES = 2000
# Each lost race means that somebody else's command went in, so this is never reached in play.
_TRIES = 50
UNGUARDED = Guard()

Command = Callable[[PendingEvents], Guard | None]


class Recorded(NamedTuple):
    """A confirmed command. It is not `fresh` if an identical one got there first."""

    match: Match
    events: list[Event]
    fresh: bool = True


class Declined(Exception):
    """A command does not apply to `match`, which was the head when this was raised."""

    def __init__(self, match: Match) -> None:
        super().__init__(match.id)
        self.match = match


class Referee:
    """A match that it returns is shared: read it, and copy it before any change."""

    def __init__(self, store: Store, kept: int = KEPT_MATCHES) -> None:
        self.store = store
        self.log = EventStore(store)
        self._kept: LRUCache[str, Match] = LRUCache(kept)
        self._lock = threading.Lock()

    def load(self, match_id: str, tail: list[Event] | None = None) -> Match:
        """The match at its head, reading only what this process has not seen.

        `tail` is the log from `kept_seq` on, if the caller has just read that.
        """
        if not self.store.is_match_id(match_id):
            raise no_such_match()
        if kept := self._recall(match_id):
            if not (tail and tail[0]["seq"] == kept.seq):
                tail = list(self.log.read(match_id, kept.seq))
            if tail and tail[0]["hash"] == kept.hash:
                return self._keep(_advanced(kept, tail[1:])) if tail[1:] else kept
        return self._keep(self.replay(match_id))

    def kept_seq(self, match_id: str) -> int:
        kept = self._recall(match_id)
        return kept.seq if kept else 0

    def replay(self, match_id: str, last: int | None = None) -> Match:
        """The match as it stood after event `last`, from the log alone."""
        events = self.log.read(match_id, 1, last)
        created = next(events, None)
        if created is None:
            raise no_such_match()
        return Match.replayed(itertools.chain([created], events))

    def recent(self, match_id: str) -> Match:
        """The match as last seen, which may be behind. Enough for what never changes."""
        return self._recall(match_id) or self.load(match_id)

    def create(self, match_id: str, terms: Terms) -> Recorded:
        """Creating an id that exists gives the match that has it."""
        for _ in range(_TRIES):
            now = self.log.now(match_id)
            pending = PendingEvents(Match(match_id, terms), now)
            seating.convene(pending)
            word = self.log.append(pending, now, UNGUARDED).word
            if word == "appended":
                return Recorded(self._keep(pending.match), pending.events)
            if word != "clock":
                return Recorded(self.load(match_id), [], fresh=False)
        raise _too_busy()

    def submit(
        self, match_id: str, command: Command, claim: IdempotencyClaim | None = None
    ) -> Recorded:
        """Decides on a copy, and decides again if the head has moved meanwhile.

        No events come back from a command that records none, or a timeout that is not yet due.
        With a claim, an event that any try of the same request has appended comes back instead.
        """
        match, confirmed = None if claim and claim.resumed else self._recall(match_id), False
        for _ in range(_TRIES):
            if match is None:
                match, confirmed = self.load(match_id), True
            if claim and confirmed and (earlier := claim.recorded(self.log, match_id)):
                return Recorded(self.load(match_id), [earlier])
            now = self.log.now(match_id)
            pending = PendingEvents(match.copy(), now)
            try:
                guard = command(pending) or UNGUARDED
            except (Problem, Declined):
                if confirmed:
                    raise
                match = None
                continue
            if not pending.events:
                if confirmed:
                    return Recorded(match, [])
                match = None
                continue
            if claim:
                claim.intend(pending.events[0])
            word, outages = self.log.append(pending, now, guard)
            if word == "appended" and pending.events[0]["type"] == "move.made":
                self.store.metrics.count("moves", pending.events[0]["actor"]["by"])
            if word == "appended" and guard.deadline:
                late = self.log.now(match_id) - guard.deadline
                self.store.metrics.observe("timeout_lateness_seconds", max(0, late) / 1000)
            if word in ("appended", "repeated"):
                return Recorded(self._keep(pending.match), pending.events, word == "appended")
            if word == "early" or (word == "stale" and guard.deadline is not None):
                return Recorded(match, [])
            if word == "stale":
                # A request has come in, so the outage is over.
                heartbeat.beat(self.store, [partition_of(match_id)])
            if word == "outage":
                self._credit(match, outages)
            match = None
        raise _too_busy()

    def _credit(self, match: Match, outages: list[tuple[int, int]]) -> None:
        now = self.log.now(match.id)
        pending = PendingEvents(match.copy(), now)
        for began, ended in outages:
            pending.at = max(pending.at, ended)
            play.credit(pending, began, ended)
        self.log.append(pending, now, UNGUARDED)

    def _recall(self, match_id: str) -> Match | None:
        with self._lock:
            return self._kept.get(match_id)

    def _keep(self, match: Match) -> Match:
        with self._lock:
            self._kept[match.id] = match
        return match


def uncredited_since(match: Match) -> int:
    """An outage that ended after this has cost an open decision some of its time."""
    return max(match.credited_to, min(each.opened_at for each in match.decisions.values()))


def _advanced(match: Match, tail: list[Event]) -> Match:
    if tail:
        match = match.copy()
        for event in tail:
            match.apply(event)
    return match


def _too_busy() -> Problem:
    return Problem("unavailable", "The match is too busy just now. Send the same request again.")
