"""Upgrades a store that an earlier release wrote."""

import time
from itertools import islice

from events.operations import liveness
from events.store import Store, StoreError
from events.store.event_store import MATCHES
from events.store.keys import heartbeat_key
from events.store.redis_store import META, STORE_FORMAT
from events.store.timers import OUTAGE_MS, lane_key

# A process that has just stopped still shows as running for a few seconds.
PATIENCE_SECONDS = liveness.EXPIRY_SECONDS + 2
# Set while the lists lack entries that this release files. The projector then rebuilds them.
OUTDATED_LISTS = "proj:outdated"
_AT_ONCE = 1000


def upgrade(store: Store) -> None:
    """Brings the store to this release's format. Raises StoreError while an older release runs.

    Format 1's data is read as it is. But release 1 writes no outbox, so subscribers would miss
    whatever it went on to append. Raising the format also keeps it from starting again.
    """
    if _format(store) == STORE_FORMAT:
        return
    give_up = time.monotonic() + PATIENCE_SECONDS
    # Another new process may upgrade the store meanwhile, and what runs after that is not old.
    while (running := _running(store)) and _format(store) < STORE_FORMAT:
        if time.monotonic() > give_up:
            raise StoreError(
                f"An earlier release is still running on this store ({', '.join(running)}). "
                "Stop all of its processes, on every machine, and start this one again."
            )
        time.sleep(0.2)
    # The format comes last, so an upgrade that is interrupted is done again at the next start.
    for partition in store.partitions:
        _set_archive_timers(store, partition)
    store.redis.set(OUTDATED_LISTS, 1)
    store.redis.hset(META, "format", STORE_FORMAT)


def _set_archive_timers(store: Store, partition: int) -> None:
    """Gives every match a timer. The archiver clears that of any match that is not over."""
    feed = store.redis.zscan_iter(MATCHES.feed_key(partition), count=_AT_ONCE)
    while page := list(islice(feed, _AT_ONCE)):
        timers = {match_id: store.clock.now() for match_id, _ in page}
        store.redis.zadd(lane_key(partition, "archive"), timers, nx=True)


def _format(store: Store) -> int:
    return int(store.redis.hget(META, "format"))


def _running(store: Store) -> list[str]:
    """Returns the parts that have reported themselves in the last few seconds."""
    absent, beat = liveness.absent(store), store.redis.get(heartbeat_key(0))
    serving = beat is not None and abs(store.clock.now() - int(beat)) <= OUTAGE_MS
    return [part for part in liveness.PARTS if part not in absent] + ["serve"] * serving
