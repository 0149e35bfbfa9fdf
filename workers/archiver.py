"""Moves matches and tournaments that are over from Redis to the archive.

Each step can be repeated, and a match's timer is cleared last. So whatever a crash interrupts is
done again, and until then the match is in both places.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from redis.exceptions import OutOfMemoryError

from events.match import Match
from events.match.state import UNREADABLE
from events.store import Store
from events.store.archive import transfer
from events.store.archive.errors import ArchiveError
from events.store.archive.whole_stream import WholeStream
from events.store.event_store import MATCHES, TOURNAMENTS, EventStore
from events.store.keys import partition_of
from events.store.ledger.ledger import Ledger
from events.store.timers import lane_key
from projections.history import archived_lists
from projections.projector import projection
from projections.ratings.store import RatingStore
from projections.store import Projection, ProjectionStore

BATCH = 25


class CannotArchive(Exception):
    """The archive's copy of a match is damaged, or is no earlier form of Redis's."""


class Outcome(NamedTuple):
    moved: int
    # The matches that cannot be archived, each with its error. They stay in Redis.
    failed: dict[str, Exception]


class Archiver:
    def __init__(self, store: Store, trim_outbox: Callable[[set[int]], None]) -> None:
        self._store, self._trim_outbox = store, trim_outbox
        self._log, self._projections = EventStore(store, MATCHES), ProjectionStore(store)

    def archive(self, match_ids: Collection[str]) -> Outcome:
        """Moves these matches, and counts them. An id may also be a tournament's.

        Raises if either store cannot be used.
        """
        streams: list[WholeStream] = []
        # A match that has already left Redis may have left its projection and its timer behind.
        projections: dict[str, Projection | None] = {}
        failed: dict[str, Exception] = {}
        for match_id in match_ids:
            if (stream := transfer.read_whole(self._log, match_id)) is None:
                projections[match_id] = None
                if not self._move_tournament(match_id):
                    failed[match_id] = CannotArchive()
                continue
            try:
                projections[match_id] = _final_projection(stream)
                streams.append(stream)
            except UNREADABLE as error:
                failed[match_id] = error
        safe = self._store_safely(streams, projections) if streams else []
        failed |= {stream.id: CannotArchive() for stream in streams if stream not in safe}
        moved = transfer.evict(self._log, safe)
        self._projections.forget(projections)
        self._trim_outbox(set(map(partition_of, match_ids)))
        self._archive_ledger_and_ratings()
        return Outcome(moved, failed)

    def waiting(self) -> int:
        """Returns how many matches are due for the archive, now or later."""
        lanes = (lane_key(partition, "archive") for partition in self._store.partitions)
        return sum(map(self._store.redis.zcard, lanes))

    def archive_all(self, done: Callable[[int], None] = lambda _: None) -> Outcome:
        """Moves every match that is over, however lately. `done` hears of each batch."""
        moved, failed = 0, dict[str, Exception]()
        for partition in self._store.partitions:
            # Whatever is there throughout is named at least once, though the lane changes.
            lane = self._store.redis.zscan_iter(lane_key(partition, "archive"), count=1000)
            while batch := {id_.decode() for _, (id_, _) in zip(range(BATCH), lane, strict=False)}:
                outcome = self.archive(batch)
                moved, failed = moved + outcome.moved, failed | outcome.failed
                done(len(batch))
        self._archive_ledger_and_ratings()
        return Outcome(moved, failed)

    def make_room(self) -> None:
        """Moves the oldest few matches of each partition."""
        for partition in self._store.partitions:
            oldest = self._store.redis.zrange(lane_key(partition, "archive"), 0, BATCH - 1)
            # Evicting works in a full Redis. The tidying after it may not, and is done next time.
            with suppress(OutOfMemoryError):
                self.archive([match_id.decode() for match_id in oldest])

    def _archive_ledger_and_ratings(self) -> None:
        Ledger(self._store).archive_full_segments()
        RatingStore(self._store).history.archive()

    def _move_tournament(self, stream_id: str) -> bool:
        """Moves the tournament of this id, if Redis has one. Returns False if that is not safe."""
        log = EventStore(self._store, TOURNAMENTS)
        if (stream := transfer.read_whole(log, stream_id)) is None:
            return True
        stored = self._store.archive.put(TOURNAMENTS.name, [stream]).get(stream_id)
        if safe := stored is not None and stored.extends(stream):
            transfer.evict(log, [stream])
        return safe

    def _store_safely(
        self, streams: list[WholeStream], projections: dict[str, Projection | None]
    ) -> list[WholeStream]:
        """Writes streams and their lists. Returns those that have been read back whole."""
        if not (lists := archived_lists(self._store)):
            raise ArchiveError("There is no archive. Set HUSTINGS_ARCHIVE_URL.")
        stored = self._store.archive.put(MATCHES.name, streams)
        safe = [each for each in streams if each.id in stored and stored[each.id].extends(each)]
        lists.put([made for each in safe if (made := projections[each.id])])
        return safe


def _final_projection(stream: WholeStream) -> Projection:
    match = Match.replayed(stream.events())
    if not match.over:
        raise ValueError("Only a match that is over has an archive timer.")
    return projection(match)
