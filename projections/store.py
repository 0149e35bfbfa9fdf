"""Where projections are kept. Everything here is under `proj:`, and can be built again.

Each partition has one index: a sorted set of `ENTRY|MATCH`, read by prefix. So one script can
replace a match's row, its entries in every list, and its views, on a cluster too.
"""

import heapq
import itertools
import math
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import orjson

from events.event import Event, canonical
from events.store import Store
from events.store.event_store import MATCHES, TOURNAMENTS, EventStore
from events.store.keys import partition_key, partition_of, stream_key
from events.store.retry_queue import RetryQueue
from events.store.scripts import Call, Script
from events.store.timers import lane_key
from games.shapes import Json
from projections.view_types import View
from projections.viewer import SPECTATOR

_PUT = Script("projections", "put.lua")
_CHANGES = Script("projections", "changes.lua")
_COUNT = Script("projections", "count.lua")
_FORGET = Script("projections", "forget.lua")
_BATCH = 100
# The fields of a summary that release 1 did not store, with their values for its matches.
_ADDED: Json = {"join_by": None, "paused": False, "resumes_at": None, "proposals": []}
_ADDED |= {"rated": False, "tournament": None, "seek": False, "fork_of": None, "fork_at": None}

# Names the generation in use, and for how long a process may remember that.
GENERATION = "proj:generation"
GENERATION_SECONDS = 1.0


def with_added_fields(row: Json) -> Json:
    """Returns a stored row with the fields that summaries have gained since."""
    return row | {"summary": _ADDED | row["summary"]}


class Projection(NamedTuple):
    """All that is kept of one match. `views` is by player id, or `spectator`."""

    match: str
    seq: int
    hash: str
    row: Json
    entries: Sequence[str]
    views: dict[str, View]
    # Where its change is announced.
    channels: Sequence[str] = ()


class Changes(NamedTuple):
    """The matches that changed in a partition's feed, between two of its counts."""

    partition: int
    since: int
    until: int
    matches: list[str]

    @property
    def full(self) -> bool:
        return len(self.matches) == _BATCH


class ProjectionStore:
    """Reads and writes one generation of the projections: the one in use, unless given another."""

    def __init__(self, store: Store, generation: int | None = None) -> None:
        self.store = store
        self._log = EventStore(store, MATCHES)
        self._generation = generation or 0
        self._good_until = -math.inf if generation is None else math.inf

    @property
    def generation(self) -> int:
        if (now := time.monotonic()) > self._good_until:
            read = partial(self.store.redis.get, GENERATION)
            # While its node is down no rebuild can change it, so the last one seen still holds.
            known = self._good_until > 0
            found = (
                self.store.breakers.attempt(GENERATION, read, self._generation) if known else read()
            )
            self._generation = int(found or 0)
            self._good_until = now + GENERATION_SECONDS
        return self._generation

    @property
    def prefix(self) -> str:
        return f"proj:{self.generation}:"

    @property
    def retries(self) -> RetryQueue:
        """The matches that could not be projected into this generation."""
        return RetryQueue(self.store, "projector", self.prefix)

    def changes(self, partitions: Iterable[int]) -> list[Changes]:
        """Returns the next batch of changed matches in each partition that has any."""
        return self._changes([Changes(partition, -1, -1, []) for partition in partitions])

    def changes_after(self, done: Sequence[Changes]) -> list[Changes]:
        """Marks these changes as projected, and returns the next."""
        return self._changes(done)

    def behind(self) -> int:
        """Returns how many matches have changed since they were projected."""
        redis, total = self.store.redis, 0
        for partition in self.store.partitions:
            cursor = int(redis.get(self._key(partition, "cursor")) or 0)
            total += redis.zcount(MATCHES.feed_key(partition), cursor + 1, "+inf")
        return total

    def put(self, projections: Iterable[Projection]) -> None:
        """Stores each projection, unless one of a later event is already there."""
        self.store.run_many(_PUT, [self._put_call(each) for each in projections])

    def forget(self, archived: Mapping[str, Projection | None]) -> None:
        """Deletes all that is left of each match, and its timer, if its log has left Redis.

        A match's last change is announced now, if the projector had not got to it.
        """
        # A rebuild may be filling the next generation.
        generations = [self, ProjectionStore(self.store, self.generation + 1)]
        calls: list[Call] = []
        for match_id, last in archived.items():
            keys = [kind.log_key(match_id) for kind in (MATCHES, TOURNAMENTS)]
            keys.append(lane_key(partition_of(match_id), "archive"))
            keys += [key for each in generations for key in each._keys_of(match_id)]
            calls.append((keys, [match_id, last.seq, *last.channels] if last else [match_id, 0]))
        self.store.run_many(_FORGET, calls)

    def view(self, match_id: str, player: str | None, tail_from: int) -> Json | list[Event]:
        """Returns the stored view if it is current, or else the events from `tail_from` on."""
        viewers = [player, SPECTATOR] if player else [SPECTATOR]
        found = self._log.snapshot_or_tail(match_id, self._views(match_id), viewers, tail_from)
        return found if isinstance(found, list) else {**_ADDED, **orjson.loads(found)}

    def filed(
        self, prefix: str, past: str | None = None, limit: int | None = None, rising: bool = False
    ) -> list[str]:
        """Returns what follows `prefix|` in the index, from high to low unless `rising`."""
        start = f"{prefix}|".encode()
        edge = b"(" + start + (past.encode() if past else b"" if rising else b"\xff")
        pipeline = self.store.redis.pipeline(transaction=False)
        for partition in self.store.partitions:
            key = self._key(partition, "index")
            if rising:
                pipeline.zrangebylex(key, edge, b"(" + start + b"\xff", 0, limit or -1)
            else:
                pipeline.zrevrangebylex(key, edge, b"[" + start, 0, limit or -1)
        merged = heapq.merge(*pipeline.execute(), reverse=not rising)
        return [entry[len(start) :].decode() for entry in itertools.islice(merged, limit)]

    def lists_from(self, prefix: str) -> dict[str, list[str]]:
        """Returns the matches of every list with no order whose name starts with `prefix`."""
        start, pipeline = prefix.encode(), self.store.redis.pipeline(transaction=False)
        for partition in self.store.partitions:
            pipeline.zrangebylex(
                self._key(partition, "index"), b"[" + start, b"(" + start + b"\xff"
            )
        lists: dict[str, list[str]] = {}
        for entry in itertools.chain.from_iterable(pipeline.execute()):
            name, match_id = entry.decode().split("|")
            lists.setdefault(name, []).append(match_id)
        return lists

    def counts(self, entries: Sequence[str]) -> list[int]:
        """Returns how many matches are filed under each entry."""
        calls = [([self._key(p, "index")], entries) for p in self.store.partitions]
        return [sum(each) for each in zip(*self.store.run_many(_COUNT, calls), strict=True)]

    def count_reachable(self, entry: str) -> int:
        """Returns how many matches are filed under an entry, in the partitions that can be read."""
        calls = {p: ([self._key(p, "index")], [entry]) for p in self.store.partitions}
        replies = self.store.breakers.run_in_partitions(_COUNT, calls)
        return sum(count for [count] in replies.values())

    def rows(self, match_ids: Sequence[str]) -> list[Json]:
        """Returns rows in the order asked for, leaving out any that is gone."""
        by_partition: dict[int, list[str]] = {}
        for match_id in match_ids:
            by_partition.setdefault(partition_of(match_id), []).append(match_id)
        pipeline = self.store.redis.pipeline(transaction=False)
        for partition, ids in by_partition.items():
            pipeline.hmget(self._key(partition, "rows"), ids)
        asked = itertools.chain.from_iterable(by_partition.values())
        found = dict(zip(asked, itertools.chain.from_iterable(pipeline.execute()), strict=True))
        rows = [orjson.loads(found[match_id]) for match_id in match_ids if found[match_id]]
        return [with_added_fields(row) for row in rows]

    def _changes(self, done: Sequence[Changes]) -> list[Changes]:
        calls = {
            p: ([MATCHES.feed_key(p), self._key(p, "cursor")], [since, until, _BATCH])
            for p, since, until, _ in done
        }
        replies = self.store.breakers.read_confirmed(_CHANGES, calls, lambda reply: reply[1])
        return [
            Changes(partition, int(at), int(fed[-1]), [m.decode() for m in fed[::2]])
            for partition, (at, fed) in replies.items()
        ]

    def _put_call(self, projection: Projection) -> Call:
        match_id, seq, head, row, entries, views, channels = projection
        args: list[Any] = [match_id, seq, canonical(row), " ".join(entries), " ".join(channels)]
        if views:
            args += ["hash", head]
        for viewer, view in views.items():
            args += [viewer, canonical(view)]
        return [MATCHES.log_key(match_id), *self._keys_of(match_id)], args

    def _keys_of(self, match_id: str) -> list[str]:
        shared = [self._key(partition_of(match_id), name) for name in ("rows", "filed", "index")]
        return [*shared, self._views(match_id)]

    def _key(self, partition: int, name: str) -> str:
        return self.prefix + partition_key(partition, name)

    def _views(self, match_id: str) -> str:
        return self.prefix + stream_key(match_id, "views")
