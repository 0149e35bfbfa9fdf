"""Builds every projection again from the logs, beside those in use, and then switches to it."""

import time
from collections.abc import Callable
from itertools import islice

from events.store import Store, StoreError
from events.store.event_store import MATCHES
from events.store.referee import Referee
from projections.projector import Projector
from projections.store import GENERATION, GENERATION_SECONDS, ProjectionStore

_LOCK_SECONDS = 30
_KEYS_AT_ONCE = 500


def matches_in(store: Store) -> int:
    return sum(store.redis.zcard(MATCHES.feed_key(partition)) for partition in store.partitions)


def rebuild(store: Store, done: Callable[[int], None] = lambda _: None) -> set[str]:
    """Returns the matches that could not be read. `done` hears of each batch that could."""
    lock = store.redis.lock("proj:rebuilding", timeout=_LOCK_SECONDS)
    if not lock.acquire(blocking=False):
        raise StoreError(f"A rebuild is running, or was killed less than {_LOCK_SECONDS} s ago.")

    def progress(matches: int) -> None:
        lock.reacquire()
        done(matches)

    try:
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
        time.sleep(2 * GENERATION_SECONDS)
        projector.catch_up(done=progress)
        _sweep(store, keep=projections.generation, progress=progress)
    finally:
        if lock.owned():
            lock.release()
    return projections.retries.items()


def _sweep(store: Store, keep: int, progress: Callable[[int], None]) -> None:
    """Deletes every other generation, and so also what an interrupted rebuild has left."""
    keys = store.redis.scan_iter("proj:[0-9]*", count=_KEYS_AT_ONCE)
    while batch := list(islice(keys, _KEYS_AT_ONCE)):
        if stale := [key for key in batch if not key.startswith(b"proj:%d:" % keep)]:
            store.redis.unlink(*stale)
        progress(0)
