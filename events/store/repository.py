"""Load, decide, append, and decide again after a lost race: the same for every kind of stream."""

import itertools
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from cachetools import LRUCache

from events.event import Event
from events.problem import Problem
from events.store.archive.transfer import take_ticket
from events.store.event_store import UNGUARDED, AppendResult, Change, EventStore, Guard
from events.store.outbox import OutboxEntry

CACHED_STATES = 2000
# Each lost race means that somebody else's command went in, so this is never reached in play.
MOST_TRIES = 50


class StreamState(Protocol):
    """What a stream's events add up to."""

    id: str
    seq: int
    hash: str

    def copy(self) -> Self: ...

    def apply(self, event: Event) -> None: ...


class Pending(Protocol):
    """What a command records its events on."""

    events: list[Event]


S = TypeVar("S", bound=StreamState)
P = TypeVar("P", bound=Pending)


class Recorded(NamedTuple, Generic[S]):
    """A command's events, now on disk, and the state after them."""

    head: S
    events: list[Event]
    # False if an identical command got there first.
    fresh: bool = True


class Declined(Exception):
    """Raised by a command that does not apply. The caller works out why, from `head`."""

    def __init__(self, head: Any) -> None:
        super().__init__(head.id)
        self.head = head


class GuardFailed(Exception):
    """A command's guard did not hold, so nothing was appended."""

    def __init__(self, head: Any, guard: Guard, result: AppendResult) -> None:
        super().__init__(result.outcome)
        self.head, self.guard, self.result = head, guard, result


class Repository(ABC, Generic[S, P]):
    """Keeps recent states in memory. They are shared: copy one before you change it."""

    def __init__(self, log: EventStore, cached: int = CACHED_STATES) -> None:
        self.log = log
        self.store = log.store
        self._cache: LRUCache[str, S] = LRUCache(cached)
        self._lock = threading.Lock()

    @abstractmethod
    def change(self, pending: P) -> Change:
        """Returns what to write for a command's events, with their timers and outbox entries."""

    @abstractmethod
    def _replayed(self, events: Iterable[Event]) -> S: ...

    @abstractmethod
    def _begin(self, state: S, now: int) -> P:
        """Returns an empty set of pending events, which will change `state` in place."""

    @abstractmethod
    def _not_found(self) -> Problem: ...

    def load(self, stream_id: str, tail: list[Event] | None = None) -> S:
        """Returns the state at the head, reading only the events that this process has not seen.

        `tail` is the log from `cached_seq` on, if the caller has just read that.
        """
        if not self.store.is_match_id(stream_id):
            raise self._not_found()
        if cached := self._cached(stream_id):
            # Another thread may have loaded some of it meanwhile.
            tail = [event for event in tail or () if event["seq"] >= cached.seq]
            if not (tail and tail[0]["seq"] == cached.seq):
                tail = list(self.log.read(stream_id, cached.seq))
            # After a restore, the cached state may be of events that the log no longer has.
            if tail and tail[0]["hash"] == cached.hash:
                return self._keep(_advanced(cached, tail[1:])) if tail[1:] else cached
        return self._keep(self.replay(stream_id))

    def tails(self, stream_ids: Iterable[str]) -> dict[str, list[Event]]:
        """Reads a `tail` for `load` of each stream that is cached, in one round trip."""
        return self.log.tails({each: seq for each in stream_ids if (seq := self.cached_seq(each))})

    def load_after(self, stream_id: str, announced: Event) -> S:
        """Returns the state after an event that has just been appended, or a later state.

        That needs no read if this process has seen the event, or the one before it.
        """
        cached = self._cached(stream_id)
        if cached and cached.hash == announced["hash"]:
            return cached
        if cached and cached.hash == announced["prev"]:
            return self._keep(_advanced(cached, [announced]))
        return self.load(stream_id)

    def after_entry(self, entry: OutboxEntry) -> S:
        """Returns the state just after the event that an outbox entry names."""
        state = self.load(entry.stream_id)
        if state.seq != entry.seq:
            state = self.replay(entry.stream_id, entry.seq)
        if state.hash != entry.hash:
            raise LookupError("The log does not have the event that the outbox names.")
        return state

    def confirmed(self, state: S) -> S:
        """Returns a state once no failover can lose its events, as is needed before signing it."""
        self.log.confirm(state.id, state.seq, state.hash)
        return state

    def recent(self, stream_id: str) -> S:
        """Returns the state as last seen. It may be behind, so use it for what never changes."""
        return self._cached(stream_id) or self.load(stream_id)

    def cached_seq(self, stream_id: str) -> int:
        cached = self._cached(stream_id)
        return cached.seq if cached else 0

    def replay(self, stream_id: str, last: int | None = None) -> S:
        """Returns the state after event `last`, from the log alone."""
        events = self.log.read(stream_id, 1, last)
        first = next(events, None)
        if first is None:
            raise self._not_found()
        return self._replayed(itertools.chain([first], events))

    def warm_up(self, stream_id: str, last: int) -> S | None:
        """Keeps and returns the state after event `last`, unless one is kept already.

        A `load` then goes on from there, so the past and the head cost one replay between them.
        """
        if not self.store.is_match_id(stream_id) or self._cached(stream_id):
            return None
        state = self.replay(stream_id, last)
        self._keep(state)
        return state

    def start(self, empty: S, command: Callable[[P], None], *, new_id: bool = True) -> Recorded[S]:
        """Appends a stream's first events. If its id is taken, returns the stream that has it.

        `new_id` says that the id has only just been made up, so the archive need not be asked.
        """
        for _ in range(MOST_TRIES):
            ticket = None if new_id else take_ticket(self.log, empty.id)
            if new_id or not self.log.length(empty.id):
                recorded = self._try(empty, command, Guard(ticket=ticket))
                if recorded and recorded.fresh:
                    return recorded
            if self.log.length(empty.id):
                return Recorded(self.confirmed(self.load(empty.id)), [], fresh=False)
        raise too_busy()

    def submit(self, stream_id: str, command: Callable[[P], Guard | None]) -> Recorded[S]:
        """Runs a command on a copy of the state, and appends its events.

        The command runs again if the head has moved meanwhile, so it must be safe to repeat. It
        returns a Guard for the append, or None.
        Raises what the command raises, or GuardFailed.
        """
        # The cached state saves a read. A refusal counts only if it comes from the head, though.
        state, is_head = self._cached(stream_id), False
        for _ in range(MOST_TRIES):
            if state is None:
                state, is_head = self.load(stream_id), True
            try:
                recorded = self._try(state, command)
                if recorded and recorded.events:
                    return recorded
                if recorded and is_head:
                    return Recorded(self.confirmed(state), [])
            except Problem:
                if is_head:
                    raise
            except Declined:
                if is_head:
                    self.confirmed(state)
                    raise
            state = None
        raise too_busy()

    def _try(
        self, state: S, command: Callable[[P], Guard | None], usual: Guard = UNGUARDED
    ) -> Recorded[S] | None:
        """Decides and appends once. Returns None if the command must be decided again."""
        after, now = state.copy(), self.store.clock.now()
        pending = self._begin(after, now)
        guard = command(pending) or usual
        if not pending.events:
            return Recorded(state, [])
        result = self.log.append(self.change(pending), now, guard)
        if result.outcome in ("appended", "repeated"):
            return Recorded(self._keep(after), pending.events, result.outcome == "appended")
        if result.outcome == "absent":
            self.log.bring_back(state.id)
        if result.outcome in ("absent", "behind", "clock"):
            return None
        raise GuardFailed(state, guard, result)

    def _cached(self, stream_id: str) -> S | None:
        with self._lock:
            return self._cache.get(stream_id)

    def _keep(self, state: S) -> S:
        with self._lock:
            self._cache[state.id] = state
        return state


def too_busy() -> Problem:
    return Problem("unavailable", "Too many changes are arriving at once. Send this again.")


def _advanced(state: S, events: list[Event]) -> S:
    state = state.copy()
    for event in events:
        state.apply(event)
    return state
