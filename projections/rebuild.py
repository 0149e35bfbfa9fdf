"""Builds every projection again from the logs, beside those in use, and then switches to it."""

import threading
import time
from collections.abc import Callable
from itertools import islice

import structlog

from events.match import Match
from events.match.state import UNREADABLE
from events.operations.migration import OUTDATED_LISTS
from events.store import Store, StoreError
from events.store.archive.errors import ArchiveError, Damaged
from events.store.archive.start_up import has_archive
from events.store.connections import STORE_ERRORS
from events.store.event_store import MATCHES
from events.store.ledger.ledger import Ledger
from events.store.referee import Referee
from projections.history import archived_lists
from projections.projector import Projector, projection
from projections.ratings.rater import Rater
from projections.store import GENERATION, GENERATION_SECONDS, ProjectionStore

_LOCK_SECONDS = 30
_KEYS_AT_ONCE = 500
_ARCHIVED_AT_ONCE = 50
_RETRY_SECONDS = 5

log = structlog.get_logger()


def matches_in(store: Store) -> int:
    """Returns how many matches there are. One that is in Redis and in the archive counts twice."""
    live = sum(store.redis.zcard(MATCHES.feed_key(partition)) for partition in store.partitions)
    lists = archived_lists(store) if has_archive(store) else None
    return live + (lists.total() if lists else 0)


def rebuild_if_outdated(store: Store, stop: threading.Event) -> None:
    """Rebuilds the lists if an earlier release made them, and then waits for `stop`."""

    def end_if_stopping(_: int) -> None:
        if stop.is_set():
            raise StoreError("The projector is stopping.")

    while not stop.is_set():
        try:
            if not store.redis.exists(OUTDATED_LISTS):
                break
            rebuild(store, end_if_stopping)
        except (StoreError, ArchiveError, *STORE_ERRORS) as error:
            log.info("the lists will be rebuilt later", cause=str(error))
            stop.wait(_RETRY_SECONDS)
    stop.wait()


def rebuild(store: Store, done: Callable[[int], None] = lambda _: None) -> set[str]:
    """Returns the matches that could not be read. `done` hears of each batch that could."""
    lock = store.redis.lock("proj:rebuilding", timeout=_LOCK_SECONDS)
    if not lock.acquire(blocking=False):
        raise StoreError(f"A rebuild is running, or was killed less than {_LOCK_SECONDS} s ago.")

    def progress(matches: int) -> None:
        lock.reacquire()
        done(matches)

    try:
        unreadable = file_archived(store, progress)
        try:
            Rater(store).rebuild(lambda: progress(0))
        except Damaged:
            # `file_archived` has named the ledger's segment. The ratings in use stay.
            log.error("the ratings cannot be rebuilt from a damaged ledger")
        old = ProjectionStore(store).generation
        _sweep(store, keep=old, progress=progress)
        projections = ProjectionStore(store, old + 1)
        # With nothing cached, every match comes from its log and memory stays flat.
        projector = Projector(Referee(store, cached=1), projections)
        projector.quiet = True
        projector.catch_up(done=progress)
        # The first pass is long. A second takes in what was played meanwhile, before the switch.
        projector.catch_up(done=progress)
        if projections.store.breakers.any_failing():
            raise StoreError("A part of Redis cannot be used, so the old projections stay in use.")
        projector.quiet = False
        store.redis.set(GENERATION, projections.generation)
        store.redis.delete(OUTDATED_LISTS)
        time.sleep(2 * GENERATION_SECONDS)
        projector.catch_up(done=progress)
        _sweep(store, keep=projections.generation, progress=progress)
    finally:
        if lock.owned():
            lock.release()
    return unreadable | projections.retries.items()


def file_archived(store: Store, done: Callable[[int], None]) -> set[str]:
    """Builds the archive's lists again, in place. Returns the matches that could not be read."""
    unreadable: set[str] = set()
    if not (lists := archived_lists(store)):
        return unreadable
    ids = store.archive.ids(MATCHES.name)
    store.archive.forget_damage()
    while batch := list(islice(ids, _ARCHIVED_AT_ONCE)):
        made = []
        for match_id in batch:
            try:
                stream = store.archive.get(match_id)
                made += [projection(Match.replayed(stream.events()))] if stream else []
            except (Damaged, *UNREADABLE):
                unreadable.add(match_id)
        lists.put(made, rebuilding=True)
        done(len(batch))
    lists.recount()
    return unreadable | Ledger(store).file_archived()


def _sweep(store: Store, keep: int, progress: Callable[[int], None]) -> None:
    """Deletes every other generation, and so also what an interrupted rebuild has left."""
    keys = store.redis.scan_iter("proj:[0-9]*", count=_KEYS_AT_ONCE)
    while batch := list(islice(keys, _KEYS_AT_ONCE)):
        if stale := [key for key in batch if not key.startswith(b"proj:%d:" % keep)]:
            store.redis.unlink(*stale)
        progress(0)
