"""A match's Redis stream: reading it, and the one way to add to it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import orjson

from events.event import Event, canonical
from events.match.pending_events import PendingEvents
from events.operations.heartbeat import OUTAGE_MS
from events.store import timers
from events.store.keys import heartbeat_key, outages_key, partition_key, partition_of, stream_key
from events.store.redis_store import Store
from events.store.scripts import Script

_APPEND = Script("events.store", "append.lua")
_PAGE = 500


def log_key(match_id: str) -> str:
    return stream_key(match_id, "log")


def match_channel(match_id: str) -> str:
    """Where `append.lua` announces a new event."""
    return f"match:{match_id}"


def feed_key(partition: int) -> str:
    """A sorted set of every match in a partition, by when it last changed."""
    return partition_key(partition, "feed")


class Guard(NamedTuple):
    """What an append depends on, beyond the head."""

    # A timeout is refused before this.
    deadline: int | None = None
    # Outages that ended after this must be credited first.
    outages_after: int | None = None
    # The worker goes on with this match: keep other workers off it for so long.
    hold_ms: int = 0


class AppendResult(NamedTuple):
    word: Literal["appended", "repeated", "behind", "clock", "early", "stale", "outage"]
    outages: list[tuple[int, int]]


class EventStore:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._skew: dict[int, int] = {}

    def now(self, match_id: str) -> int:
        """The time by the clock of the match's Redis, as the latest append showed it."""
        return self.store.clock.now() + self._skew.get(partition_of(match_id), 0)

    def read(self, match_id: str, first: int = 1, last: int | None = None) -> Iterator[Event]:
        while last is None or first <= last:
            entries = self.store.redis.xrange(log_key(match_id), first, last or "+", _PAGE)
            for _, fields in entries:
                yield orjson.loads(fields[b"event"])
            if len(entries) < _PAGE:
                return
            first += _PAGE

    def length(self, match_id: str) -> int:
        return int(self.store.redis.xlen(log_key(match_id)))

    def event(self, match_id: str, seq: int) -> Event | None:
        return next(self.read(match_id, seq, seq), None)

    def append(self, pending: PendingEvents, now: int, guard: Guard) -> AppendResult:
        match, first = pending.match, pending.events[0]
        partition = partition_of(match.id)
        keys = [
            log_key(match.id),
            feed_key(partition),
            *(timers.lane_key(partition, lane) for lane in timers.LANES),
            heartbeat_key(partition),
            outages_key(partition),
        ]
        bot_at = min((task.at for task in timers.bot_tasks(match)), default=None)
        if bot_at is not None and bot_at <= pending.at:
            bot_at = pending.at + guard.hold_ms
        args = [
            *(match.id, partition, first["seq"] - 1, first["prev"], now),
            *(guard.deadline, guard.outages_after, OUTAGE_MS),
            *(timers.next_deadline(match), bot_at, timers.bot_lane(match)),
            *map(canonical, pending.events),
        ]
        sent = self.store.clock.now()
        word, redis_now, *rest = self.store.run(_APPEND, keys, [_or_blank(arg) for arg in args])
        self._set_clock(partition, redis_now, sent)
        gaps = [gap.split(b":") for gap in rest[0]] if rest else []
        return AppendResult(word.decode(), [(int(began), int(ended)) for began, ended in gaps])

    def _set_clock(self, partition: int, redis_now: int, sent: int) -> None:
        """Redis read its clock at some moment of the round trip: move ours only to allow that."""
        skew = self._skew.get(partition, 0)
        self._skew[partition] = min(max(skew, redis_now - self.store.clock.now()), redis_now - sent)


def _or_blank(arg: str | bytes | int | None) -> str | bytes | int:
    return "" if arg is None else arg
