"""The stored ledger. Its entries are in segments, and a full segment is archived like any stream.

Redis also keeps the hash of each complete subtree of whole segments. So a proof reads at most two
segments, however long the ledger is.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Literal, NamedTuple, TypedDict

import orjson

from events.event import canonical
from events.fields import Count, Timestamp, schema_name
from events.proof import merkle
from events.proof.checkpoint import Checkpoint
from events.proof.ledger_entry import LedgerEntry, match_hash_in
from events.store import Store
from events.store.archive import transfer
from events.store.archive.errors import Damaged
from events.store.archive.whole_stream import WholeStream
from events.store.event_store import EventStore, StreamKind
from events.store.keys import partition_key
from events.store.scripts import Script
from events.times import stamp

# A power of two.
SEGMENT = 128
# Each append is announced here.
LEDGER_CHANNEL = "ledger"
SEGMENTS = StreamKind("ledger", log="ledger", feed="feed:ledger")

# All of the ledger is in the slot of partition 0, so that one script can add an entry.
_KEY = partition_key(0, "ledger")
# A hash: `size`, `origins`, the number of `archived` segments, and each partition's mark.
_HEAD = f"{_KEY}:head"
# A hash of subtrees, by `START:STOP`.
_NODES = f"{_KEY}:nodes"
# A sorted set of `MATCH_HASH|INDEX`, for the entries of segments that are not archived.
_BY_MATCH = f"{_KEY}:by-match"

_APPEND = Script("events.store.ledger", "append.lua")


@schema_name("LedgerOrigin")
class Origin(TypedDict):
    """A name under which the service has signed checkpoints."""

    origin: Annotated[str, "The first line of its checkpoints."]
    since: Timestamp
    reason: Annotated[
        Literal["created", "restored"],
        "A restore may lose entries that were signed, so it takes a new origin.",
    ]
    size: Annotated[Count, "How many entries it took over from the origin before."]
    backup_at: Annotated[Timestamp | None, "When the backup that was restored was made."]


class Head(NamedTuple):
    size: int
    # Oldest first. The last is in use.
    origins: list[Origin]
    # By partition: the number of the last outbox entry that may already have been entered.
    marks: dict[int, int]


class Ledger:
    def __init__(self, store: Store) -> None:
        self.store, self._segments = store, EventStore(store, SEGMENTS)

    def head(self) -> Head:
        """Returns the ledger's state, once no failover can undo it."""
        while b"origins" not in (fields := self.store.confirmed("HGETALL", _HEAD)):
            self.store.redis.hsetnx(_HEAD, "origins", orjson.dumps([self._origin(0, None)]))
        marks = {int(name): int(number) for name, number in fields.items() if name.isdigit()}
        return Head(int(fields.get(b"size", 0)), orjson.loads(fields[b"origins"]), marks)

    def checkpoint(self) -> Checkpoint:
        size, origins, _ = self.head()
        return Checkpoint(origins[-1]["origin"], size, self.hashes([range(size)])[0])

    def read(self, indexes: range) -> Iterator[bytes]:
        """Yields these entries in their canonical form. All must be below a size already read."""
        for start in range(indexes.start // SEGMENT * SEGMENT, indexes.stop, SEGMENT):
            first, stop = max(start, indexes.start), min(start + SEGMENT, indexes.stop)
            segment = _segment_id(start // SEGMENT)
            found = list(self._segments.read_bytes(segment, first - start + 1, stop - start))
            if len(found) < stop - first:
                raise Damaged(segment)
            yield from found

    def entry(self, index: int) -> LedgerEntry:
        [stored] = self.read(range(index, index + 1))
        entry: LedgerEntry = orjson.loads(stored)
        return entry

    def hashes(self, subtrees: Sequence[range]) -> list[bytes]:
        """Returns the hash of each subtree, such as those of a proof."""
        size = max((each.stop for each in subtrees), default=0)

        @cache
        def leaves(start: int) -> list[bytes]:
            return list(map(merkle.leaf_hash, self.read(range(start, min(start + SEGMENT, size)))))

        def known(subtree: range) -> bytes | None:
            if len(subtree) == 1:
                return leaves(subtree.start // SEGMENT * SEGMENT)[subtree.start % SEGMENT]
            return stored.get(subtree)

        stored = self._nodes([node for each in subtrees for node in _stored_parts(each)])
        return [merkle.subtree_hash(each, known) for each in subtrees]

    def indexes_of(self, match_hash: str) -> Iterator[int]:
        """Yields the indexes of a match's entries, latest first. One may come twice."""
        members = self.store.redis.zrevrangebylex(_BY_MATCH, f"({match_hash}}}", f"[{match_hash}|")
        yield from (int(member.partition(b"|")[2]) for member in members)
        if archive := self.store.archive_if_any():
            yield from archive.ledger_indexes(match_hash)

    def append(self, entries: Sequence[LedgerEntry], marks: Mapping[int, int]) -> bool:
        """Adds entries to one segment, and raises marks. Returns False if their index is taken."""
        size, stored = entries[0]["index"], [canonical(entry) for entry in entries]
        plan = {
            "size": size,
            "seq": size % SEGMENT,
            "hashes": [entry["hash"] for entry in entries],
            "members": [_member(entry) for entry in entries],
            "nodes": self._completed_nodes(size, stored),
            "marks": {str(partition): number for partition, number in marks.items()},
        }
        keys = [_HEAD, _NODES, _BY_MATCH, SEGMENTS.log_key(_segment_id(size // SEGMENT))]
        return bool(self.store.run(_APPEND, keys, [orjson.dumps(plan), *stored], confirmed=True))

    def archive_full_segments(self) -> None:
        """Moves them to the archive, oldest first. Each step can be repeated."""
        redis, archive = self.store.redis, self.store.archive
        size, archived = (int(each or 0) for each in redis.hmget(_HEAD, "size", "archived"))
        for number in range(archived, size // SEGMENT):
            entries = self._entries_of(number)
            if stream := transfer.read_whole(self._segments, _segment_id(number)):
                if archive.put(SEGMENTS.name, [stream]).get(stream.id) != stream:
                    raise Damaged(stream.id)
                archive.file_ledger_indexes(_indexes(entries))
                transfer.evict(self._segments, [stream])
            redis.zrem(_BY_MATCH, *map(_member, entries))
            redis.hset(_HEAD, "archived", number + 1)

    def file_archived(self) -> set[str]:
        """Builds again the archive's index of the entries by match. Returns the damaged rows."""
        damaged = set()
        for number in range(int(self.store.redis.hget(_HEAD, "archived") or 0)):
            try:
                self.store.archive.file_ledger_indexes(_indexes(self._entries_of(number)))
            except Damaged:
                damaged.add(_segment_id(number))
        return damaged

    def repair(self, entries: list[bytes]) -> list[str]:
        """Puts a full segment in place of its row, if that is damaged or gone. Returns its id."""
        start = orjson.loads(entries[0])["index"]
        subtree, number = range(start, start + SEGMENT), start // SEGMENT
        # The tree shows whether these are the entries that were signed.
        root = merkle.root_of([merkle.leaf_hash(entry) for entry in entries])
        if self._nodes([subtree]).get(subtree) != root:
            return []
        try:
            self._entries_of(number)
        except Damaged:
            stream = WholeStream(_segment_id(number), entries, {}, {})
            return list(self.store.archive.put(SEGMENTS.name, [stream]))
        return []

    def clear(self) -> None:
        """Deletes what Redis has of the ledger. Only for a restore that starts again."""
        size = int(self.store.redis.hget(_HEAD, "size") or 0)
        for number in range(size // SEGMENT + 1):
            self.store.redis.unlink(SEGMENTS.log_key(_segment_id(number)))
        self.store.redis.unlink(_HEAD, _NODES, _BY_MATCH)

    def take_new_origin(self, earlier: list[Origin], backup_at: str, marks: dict[int, int]) -> None:
        """Ends a restore: no checkpoint that is signed from now on can contradict a lost one."""
        origins = [*earlier, self._origin(self.head().size, backup_at)]
        self.store.redis.hset(_HEAD, "origins", orjson.dumps(origins), mapping=marks)

    def _origin(self, size: int, backup_at: str | None) -> Origin:
        now = stamp(self.store.clock.now())
        why = f"/restored-from-backup-of-{backup_at}" if backup_at else ""
        return {
            "origin": f"hustings/{secrets.token_hex(8)}{why}",
            "since": now,
            "reason": "restored" if backup_at else "created",
            "size": size,
            "backup_at": backup_at,
        }

    def _entries_of(self, segment: int) -> list[LedgerEntry]:
        return list(map(orjson.loads, self.read(range(segment * SEGMENT, (segment + 1) * SEGMENT))))

    def _nodes(self, subtrees: Sequence[range]) -> dict[range, bytes]:
        found = self.store.redis.hmget(_NODES, map(_field, subtrees)) if subtrees else []
        return {
            each: bytes.fromhex(h.decode()) for each, h in zip(subtrees, found, strict=True) if h
        }

    def _completed_nodes(self, size: int, added: list[bytes]) -> dict[str, str]:
        """Returns the stored subtrees that these entries complete, if they fill their segment."""
        if (stop := size + len(added)) % SEGMENT:
            return {}
        subtree = range(stop - SEGMENT, stop)
        leaves = [*self.read(range(subtree.start, size)), *added]
        nodes = {subtree: merkle.root_of([merkle.leaf_hash(leaf) for leaf in leaves])}
        while stop % (2 * len(subtree)) == 0:
            left = range(subtree.start - len(subtree), subtree.start)
            parent = merkle.node_hash(self.hashes([left])[0], nodes[subtree])
            nodes[subtree := range(left.start, stop)] = parent
        return {_field(each): digest.hex() for each, digest in nodes.items()}


def _segment_id(number: int) -> str:
    """Returns a segment's stream id, which starts with its partition and is never a match's."""
    return f"00-ledger-{number:010d}"


def _field(subtree: range) -> str:
    return f"{subtree.start}:{subtree.stop}"


def _member(entry: LedgerEntry) -> str:
    return f"{match_hash_in(entry)}|{entry['index']:013d}"


def _indexes(entries: list[LedgerEntry]) -> dict[int, str]:
    return {entry["index"]: match_hash_in(entry) for entry in entries}


def _stored_parts(subtree: range) -> Iterator[range]:
    """Yields the complete subtrees of whole segments that a subtree is made of."""
    if len(subtree) >= SEGMENT and len(subtree).bit_count() == 1:
        yield subtree
    elif len(subtree) > SEGMENT:
        for half in merkle.halves(subtree):
            yield from _stored_parts(half)
