"""The event store: the one way to read a log, and the one way to add to it.

A read looks in Redis, and then in the archive. A write to an archived stream brings it back first.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

import orjson

from events.event import Event, canonical
from events.problem import Problem
from events.store.archive import transfer
from events.store.archive.whole_stream import WholeStream
from events.store.keys import heartbeat_key, outages_key, partition_key, partition_of, stream_key
from events.store.outbox import OutboxEntry, outbox_key
from events.store.redis_store import Store
from events.store.replicas import NotReplicated
from events.store.scripts import Script
from events.store.senders import Sender
from events.store.timers import DEADLINE_LANES, OUTAGE_MS, SET_ONCE_LANES, Lane, lane_key

_APPEND = Script("events.store", "append.lua")
_SNAPSHOT = Script("events.store", "snapshot.lua")
_LENGTHS = Script("events.store", "lengths.lua")
_PAGE = 100
# The dispatcher looks at every partition once a second. Only a timer sooner than this wakes it.
_URGENT_MS = 1500


class StreamKind(NamedTuple):
    """A kind of stream, and the names of its keys."""

    name: str
    log: str
    feed: str
    # Its side streams.
    topics: tuple[str, ...] = ()

    def log_key(self, stream_id: str) -> str:
        return stream_key(stream_id, self.log)

    def feed_key(self, partition: int) -> str:
        """Returns the key of a sorted set of all such streams, by when each last changed."""
        return partition_key(partition, self.feed)

    def feed_floor_key(self, partition: int) -> str:
        """Returns the key of the feed's count, as of when a stream last left it for the archive."""
        return f"{self.feed_key(partition)}:floor"

    def channel(self, stream_id: str) -> str:
        """Returns the channel on which each append is announced."""
        return f"{self.name}:{stream_id}"


Topic = Literal["refusals", "talk", "words", "looks", "senders", "analysis"]
MATCHES = StreamKind("match", log="log", feed="feed", topics=get_args(Topic))
TOURNAMENTS = StreamKind("tournament", log="tournament", feed="tournament-feed")


class Change(NamedTuple):
    """All that one command writes. `timers` sets each lane that it names, or clears it by None."""

    stream_id: str
    events: Sequence[Event]
    timers: Mapping[Lane, int | None]
    outbox: Sequence[OutboxEntry] = ()
    sender: Sender | None = None
    # Channels, besides the stream's own, that are sent the last event.
    channels: Sequence[str] = ()
    # Sorted sets in the stream's partition, each with a member and whether to add or remove it.
    lists: Sequence[tuple[str, str, bool]] = ()


class Guard(NamedTuple):
    """What must hold for an append, beyond the head being unchanged."""

    # Every outage that ended after this time must be credited first.
    outages_after: int | None = None
    # With `outages_after`: the API's heartbeat must have passed this time.
    deadline: int | None = None
    # The stream must not have been archived since this ticket was taken.
    ticket: str | None = None


UNGUARDED = Guard()

Outcome = Literal[
    "appended",
    "repeated",  # the same events are already there
    "behind",  # another command got in first
    "absent",  # Redis has no such stream
    "clock",  # the events were decided a second or more ago
    "early",  # the heartbeat has not passed the guard's deadline
    "stale",  # the heartbeat has stopped: an outage is under way
    "outage",  # there are outages to credit
]


class AppendResult(NamedTuple):
    outcome: Outcome
    # The start and end of each outage to credit.
    outages: list[tuple[int, int]]


class EventStore:
    """The logs of one kind of stream. Each is a Redis stream whose entry ids are its `seq`s."""

    def __init__(self, store: Store, kind: StreamKind = MATCHES) -> None:
        self.store = store
        self.kind = kind

    def read(self, stream_id: str, first: int = 1, last: int | None = None) -> Iterator[Event]:
        """Yields the events from `first` to `last`, or to the head."""
        return map(orjson.loads, self.read_bytes(stream_id, first, last))

    def read_bytes(
        self, stream_id: str, first: int = 1, last: int | None = None
    ) -> Iterator[bytes]:
        """Yields the same events exactly as they are stored."""
        key = self.kind.log_key(stream_id)
        while last is None or first <= last:
            entries = self.store.redis.xrange(key, first, last or "+", _PAGE)
            if not entries and (length := self.live_length(stream_id)) >= first:
                continue  # It has just been brought back.
            if not entries and not length and (archived := self.archived(stream_id)):
                yield from self.in_pages(archived.log[first - 1 : last])
            for _, fields in entries:
                yield fields[b"event"]
            if len(entries) < _PAGE:
                return
            first += _PAGE
            self.store.between_pages()

    def tails(self, firsts: Mapping[str, int]) -> dict[str, list[Event]]:
        """Returns each log from its given `seq` on, in one round trip.

        One that has a page or more, or cannot be read, is left out.
        """
        pipeline = self.store.redis.pipeline(transaction=False)
        for stream_id, first in firsts.items():
            pipeline.xrange(self.kind.log_key(stream_id), first, "+", _PAGE)
        tails = {}
        for stream_id, entries in zip(firsts, pipeline.execute(raise_on_error=False), strict=True):
            if isinstance(entries, list) and len(entries) < _PAGE:
                with suppress(KeyError, orjson.JSONDecodeError):
                    tails[stream_id] = [orjson.loads(fields[b"event"]) for _, fields in entries]
        return tails

    def in_pages(self, entries: Sequence[bytes]) -> Iterator[bytes]:
        """Yields archived entries with the same pauses as a read from Redis has."""
        for start in range(0, len(entries), _PAGE):
            if start:
                self.store.between_pages()
            yield from entries[start : start + _PAGE]

    def event(self, stream_id: str, seq: int) -> Event | None:
        return next(self.read(stream_id, seq, seq), None)

    def length(self, stream_id: str) -> int:
        return self.live_length(stream_id) or self._archived_lengths(stream_id, ())[0]

    def live_length(self, stream_id: str) -> int:
        """Returns the length of a log in Redis: 0 if it is only in the archive."""
        return int(self.store.redis.xlen(self.kind.log_key(stream_id)))

    def lengths(self, stream_id: str, side_streams: Collection[str]) -> list[int]:
        """Returns the length of the log and then of each side stream, in one round trip."""
        keys = [stream_key(stream_id, name) for name in (self.kind.log, *side_streams)]
        live = list(self.store.run(_LENGTHS, keys))
        return live if live[0] else self._archived_lengths(stream_id, side_streams)

    def is_lost(self, stream_id: str, error: Exception) -> bool:
        """Whether an error says only that a failover has lost the whole stream.

        A log that has been damaged in any other way is still in its feed.
        """
        feed = self.kind.feed_key(partition_of(stream_id))
        is_missing = isinstance(error, Problem) and error.code == "not-found"
        return is_missing and self.store.redis.zscore(feed, stream_id) is None

    def archived(self, stream_id: str) -> WholeStream | None:
        """Returns the archive's copy of a stream. If Redis has one too, that may be later."""
        archive = self.store.archive_if_any()
        return archive.get(stream_id, self.kind.name) if archive else None

    def bring_back(self, stream_id: str) -> bool:
        """Tries to copy a stream from the archive to Redis. Returns whether the archive has it."""
        ticket = transfer.take_ticket(self, stream_id)
        if archived := self.archived(stream_id):
            transfer.bring_back(self, archived, ticket)
        return archived is not None

    def _archived_lengths(self, stream_id: str, side_streams: Collection[str]) -> list[int]:
        archive = self.store.archive_if_any()
        events, notes = archive.lengths(stream_id, self.kind.name) if archive else (0, {})
        return [events, *(notes.get(topic, 0) for topic in side_streams)]

    def snapshot_or_tail(
        self, stream_id: str, snapshot_key: str, fields: Sequence[str], tail_from: int
    ) -> bytes | list[Event]:
        """Returns a stored value if it is current, or else the events from `tail_from` on.

        The snapshot is a hash in the stream's slot, whose field `hash` names the event that it is
        of. The value is the first of `fields` that it has. A `tail_from` of 0 asks for no events.
        """
        keys = [self.kind.log_key(stream_id), snapshot_key]
        found = self.store.run(_SNAPSHOT, keys, [tail_from, *fields])
        return found if isinstance(found, bytes) else [orjson.loads(event) for event in found]

    def confirm(self, stream_id: str, seq: int, digest: str) -> None:
        """Returns once no failover can lose an event that has been read. Raises if one has."""
        if self.store.replicas:
            found = self.store.confirmed("XRANGE", self.kind.log_key(stream_id), seq, seq)
            # Only what has been confirmed is archived.
            archived = None if found else self.archived(stream_id)
            stored = archived.log[seq - 1 : seq] if archived else [f[b"event"] for _, f in found]
            if not stored or orjson.loads(stored[0])["hash"] != digest:
                raise NotReplicated("A failover has lost an event that was never confirmed.")

    def append(self, change: Change, decided_at: int, guard: Guard = UNGUARDED) -> AppendResult:
        """Writes all of a change or none of it, if its first event follows the log's head."""
        stream_id, events, timers, outbox, sender, channels, lists = change
        partition = partition_of(stream_id)
        keys = [
            self.kind.log_key(stream_id),
            self.kind.feed_key(partition),
            self.kind.feed_floor_key(partition),
            transfer.ticket_key(stream_id),
            outbox_key(partition),
            heartbeat_key(partition),
            outages_key(partition),
            *(lane_key(partition, lane) for lane in timers),
            *(key for key, _, _ in lists),
            *([stream_key(stream_id, "tally"), stream_key(stream_id, "senders")] if sender else ()),
        ]
        plan = {
            "id": stream_id,
            "partition": partition,
            "channel": self.kind.channel(stream_id),
            "other_channels": channels,
            "head_seq": events[0]["seq"] - 1,
            "head_hash": events[0]["prev"],
            "hashes": [event["hash"] for event in events],
            "decided_at": decided_at,
            "deadline": _or_false(guard.deadline),
            "outages_after": _or_false(guard.outages_after),
            "ticket": guard.ticket or False,
            "outage_ms": OUTAGE_MS,
            "timers": [_or_false(at) for at in timers.values()],
            "set_once": [lane in SET_ONCE_LANES for lane in timers],
            "lists": [entry[1:] for entry in lists],
            "urgent_from": _or_false(_urgent_from(timers)),
            "outbox": [entry.stored() for entry in outbox],
            "sender": sender.plan() if sender else False,
        }
        args = [orjson.dumps(plan), *map(canonical, events)]
        outcome, *rest = self.store.run(_APPEND, keys, args, confirmed=True)
        gaps = [gap.split(b":") for gap in rest[0]] if rest else []
        return AppendResult(outcome.decode(), [(int(began), int(ended)) for began, ended in gaps])


def _urgent_from(timers: Mapping[Lane, int | None]) -> int | None:
    """Returns the time from which an append with these timers must wake the dispatcher."""
    times = [
        at if lane in DEADLINE_LANES else at - _URGENT_MS
        for lane, at in timers.items()
        if at is not None and lane != "archive"
    ]
    return min(times, default=None)


def _or_false(number: int | None) -> int:
    """Lua takes JSON's null for true."""
    return False if number is None else number
