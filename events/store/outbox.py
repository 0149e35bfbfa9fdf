"""The outbox: the rare events, such as a match's start and end, for subscribers to follow.

Each partition has one Redis stream, to which an append adds in the same script as its events.
Entries are numbered from 1. Unlike a projection, the outbox cannot be built again: it is backed up.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from events.store.keys import partition_key
from events.store.redis_store import Store
from events.store.scripts import Call, Script

BATCH = 100
# The `type` of an entry by which the upgrade tells of a match that was already over.
ALREADY_OVER = "already-over"
# The `kind` of an entry that names a message at a table. Its `seq` is the message's number.
TALK = "talk"

_READ = Script("events.store", "outbox.lua")


@dataclass(frozen=True)
class OutboxEntry:
    """Names one event. A subscriber reads whatever else it needs from the log."""

    # The kind of stream, such as `match`, and its id.
    kind: str
    stream_id: str
    seq: int
    hash: str
    type: str
    # The stream's status after the event.
    status: str

    def stored(self) -> str:
        return orjson.dumps(self).decode()

    @classmethod
    def read(cls, stored: str | bytes) -> "OutboxEntry":
        return cls(**orjson.loads(stored))


class Place(NamedTuple):
    """Where an entry is in the outbox. A subscriber can recognise a repeat by it."""

    partition: int
    number: int

    def __str__(self) -> str:
        return f"{self.partition}:{self.number}"

    @classmethod
    def read(cls, text: str) -> "Place":
        return cls(*map(int, text.split(":")))


def outbox_key(partition: int) -> str:
    return partition_key(partition, "outbox")


def positions_key(partition: int) -> str:
    return partition_key(partition, "positions")


class Outbox:
    """The outbox as one subscriber reads it, from a position that is stored under its name."""

    def __init__(self, store: Store, subscriber: str) -> None:
        self._store, self._subscriber = store, subscriber

    def unread(self, partitions: Iterable[int]) -> list[list[tuple[Place, bytes]]]:
        """Returns the next batch of each partition that has one, oldest entry first."""
        calls = {partition: self._call(partition, 0, BATCH) for partition in partitions}
        return [
            [(Place(partition, int(id_[2:])), fields[1]) for id_, fields in entries]
            for partition, entries in self._store.breakers.read_confirmed(
                _READ, calls, bool
            ).items()
        ]

    def advance(self, to: Place, stored: bytes) -> None:
        """Stores that every entry up to this one is handled or set aside, if it is still there."""
        keys, args = self._call(to.partition, to.number, 0)
        self._store.run(_READ, keys, [*args, stored])

    def position(self, partition: int) -> int:
        """Returns the number of the last entry that has been handled or set aside."""
        stored = self._store.redis.hget(positions_key(partition), self._subscriber)
        return int(stored or 0)

    def entry(self, place: Place) -> bytes | None:
        id_ = f"0-{place.number}"
        found = self._store.redis.xrange(outbox_key(place.partition), id_, id_)
        return found[0][1][b"entry"] if found else None

    def _call(self, partition: int, handled: int, most: int) -> Call:
        keys = [outbox_key(partition), positions_key(partition)]
        return keys, [self._subscriber, handled, most]
