"""Redis's side of archiving: reading a whole stream, deleting it, and bringing it back."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

import orjson

from events.store.archive.whole_stream import WholeStream
from events.store.keys import partition_of, stream_key
from events.store.scripts import Script
from events.store.timers import LANES, lane_key

if TYPE_CHECKING:
    from events.store.event_store import EventStore

_TICKET_SECONDS = 60

_SIDES = Script("events.store.archive", "side_streams.lua")
_EVICT = Script("events.store.archive", "evict.lua")
_BRING_BACK = Script("events.store.archive", "bring_back.lua")


def read_whole(log: "EventStore", stream_id: str) -> WholeStream | None:
    """Returns a stream as Redis has it, once no failover can lose that, or None if it has none."""
    while log.live_length(stream_id):
        events = list(log.read_bytes(stream_id))
        length, head, tally, *sides = log.store.run(_SIDES, _keys(log, stream_id), confirmed=True)
        # Otherwise the stream has changed between the two reads.
        if events and len(events) == length and events[-1] == head:
            notes = {t: notes for t, notes in zip(log.kind.topics, sides, strict=True) if notes}
            counts = {k.decode(): v.decode() for k, v in zip(tally[::2], tally[1::2], strict=True)}
            return WholeStream(stream_id, events, notes, counts)
    return None


def evict(log: "EventStore", streams: Sequence[WholeStream]) -> int:
    """Deletes from Redis each stream that has not been written to since. Returns how many."""
    calls = []
    for stream in streams:
        partition = partition_of(stream.id)
        keys = [
            log.kind.feed_key(partition),
            log.kind.feed_floor_key(partition),
            ticket_key(stream.id),
            stream_key(stream.id, "links"),
            *_keys(log, stream.id),
        ]
        calls.append((keys, (stream.id, stream.revision, stream.head)))
    return sum(log.store.run_many(_EVICT, calls))


def discard(log: "EventStore", stream_id: str) -> None:
    """Deletes all that Redis has of a stream. Only for a restore, when nothing else runs."""
    partition, pipeline = partition_of(stream_id), log.store.redis.pipeline(transaction=False)
    for key in [stream_key(stream_id, "links"), *_keys(log, stream_id)]:
        pipeline.unlink(key)
    for key in [log.kind.feed_key(partition), *(lane_key(partition, lane) for lane in LANES)]:
        pipeline.zrem(key, stream_id)
    pipeline.execute()


def ticket_key(stream_id: str) -> str:
    return stream_key(stream_id, "proj:ticket")


def take_ticket(log: "EventStore", stream_id: str) -> str:
    """Returns a value that stays in Redis only until the stream is next evicted.

    Take it before reading the archive. While it is there, what was read is still the latest.
    """
    new = secrets.token_hex(8)
    held = log.store.redis.set(ticket_key(stream_id), new, nx=True, get=True, ex=_TICKET_SECONDS)
    return held.decode() if held else new


def bring_back(log: "EventStore", stream: WholeStream, ticket: str) -> None:
    """Copies an archived stream into Redis, unless it is there or the ticket is gone."""
    partition = partition_of(stream.id)
    keys = [
        log.kind.feed_key(partition),
        log.kind.feed_floor_key(partition),
        ticket_key(stream.id),
        lane_key(partition, "archive"),
        *_keys(log, stream.id),
    ]
    sides = [stream.side_streams.get(topic, []) for topic in log.kind.topics]
    plan = {
        "id": stream.id,
        "ticket": ticket,
        "hashes": [orjson.loads(event)["hash"] for event in stream.log],
        "lengths": [len(notes) for notes in sides],
        "tally": stream.tally,
    }
    entries = [*stream.log, *(note for notes in sides for note in notes)]
    log.store.run(_BRING_BACK, keys, [orjson.dumps(plan), *entries])


def _keys(log: "EventStore", stream_id: str) -> list[str]:
    return [stream_key(stream_id, name) for name in (log.kind.log, "tally", *log.kind.topics)]
