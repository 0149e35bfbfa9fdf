"""Upgrades a store that an earlier release wrote."""

import time
from contextlib import suppress
from typing import Any

import orjson

from events.match.event_types.seating import MatchCancelled
from events.match.state import OVER, UNREADABLE
from events.operations import liveness
from events.store import Store, StoreError
from events.store.event_store import MATCHES
from events.store.keys import heartbeat_key
from events.store.outbox import ALREADY_OVER, OutboxEntry, outbox_key
from events.store.redis_store import META, STORE_FORMAT
from events.store.referee import Referee
from events.store.scripts import Script
from events.store.timers import OUTAGE_MS, lane_key
from events.times import millis

# A process that has just stopped still shows as running for a few seconds.
PATIENCE_SECONDS = liveness.EXPIRY_SECONDS + 2
# Set while the lists lack entries that this release files. The projector then rebuilds them.
OUTDATED_LISTS = "proj:outdated"
_AT_ONCE = 500

_TAKE_IN = Script("events.operations", "migration.lua")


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
    # The format comes last, so an upgrade that is interrupted goes on at the next start.
    for partition in store.partitions:
        _take_in_past_matches(store, partition)
    store.redis.set(OUTDATED_LISTS, 1)
    store.redis.hset(META, "format", STORE_FORMAT)


def _take_in_past_matches(store: Store, partition: int) -> None:
    """Gives each match that is over an archive timer and an outbox entry, as its end now does."""
    redis, referee = store.redis, Referee(store, cached=1)
    done_key, feed = f"{MATCHES.feed_key(partition)}:upgraded", MATCHES.feed_key(partition)
    keys = [done_key, lane_key(partition, "archive"), outbox_key(partition)]
    # Once another process has finished, matches may end that are not past ones.
    while (done := int(redis.get(done_key) or 0)) >= 0:
        page = redis.zrangebyscore(feed, done + 1, "+inf", 0, _AT_ONCE, withscores=True)
        pipeline = redis.pipeline(transaction=False)
        for match_id, _ in page:
            pipeline.xrevrange(MATCHES.log_key(match_id.decode()), count=1)
        over = [each for last in pipeline.execute() if (each := _if_over(referee, last))]
        store.run(_TAKE_IN, keys, [done, int(page[-1][1]) if page else -1, orjson.dumps(over)])


def _if_over(referee: Referee, last: Any) -> tuple[str, int, str] | None:
    """Returns a match's id, the time of its last event and an outbox entry, if it is over."""
    # A broken log stays as it is. The projector counts it.
    with suppress(*UNREADABLE):
        event = orjson.loads(last[0][1][b"event"])
        match_id, kind = event["match"], event["type"]
        # Only a dispute leaves it open, so few logs have to be replayed.
        if kind.startswith("dispute."):
            status = referee.load(match_id).status
        elif kind == MatchCancelled.type:
            status = "cancelled"
        else:
            status = "finished" if "result" in event["data"] else "playing"
        if status in OVER:
            entry = OutboxEntry(
                MATCHES.name, match_id, event["seq"], event["hash"], ALREADY_OVER, status
            )
            return match_id, millis(event["at"]), entry.stored()
    return None


def _format(store: Store) -> int:
    return int(store.redis.hget(META, "format"))


def _running(store: Store) -> list[str]:
    """Returns the parts that have reported themselves in the last few seconds."""
    absent, beat = liveness.absent(store), store.redis.get(heartbeat_key(0))
    serving = beat is not None and abs(store.clock.now() - int(beat)) <= OUTAGE_MS
    return [part for part in liveness.PARTS if part not in absent] + ["serve"] * serving
