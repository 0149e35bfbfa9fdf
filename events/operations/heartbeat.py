"""The API's heartbeat. A gap in it is an outage, for which nobody loses time.

It is written only where a move could be confirmed, so a missing replica makes a gap too.

It also notes a *partial* outage: another node of the cluster, or the queues' Redis, is down. Moves
are still taken then, but some players and bots cannot make them. That is credited when it ends.
"""

import threading
from collections.abc import Callable, Iterable
from typing import Any

import structlog
from redis.cluster import RedisCluster

from events.store import Store
from events.store.breakers import NODE_ERRORS
from events.store.connections import STORE_ERRORS
from events.store.keys import heartbeat_key, outages_key, partition_key
from events.store.replicas import NotReplicated
from events.store.scripts import Args, Script
from events.store.timers import DEADLINE_LANES, OUTAGE_MS, lane_key

BEAT_SECONDS = 1.0
# The newest outages of each partition are kept, and no more.
OUTAGES_KEPT = 1000
# Deadlines closer together than this share a beat.
_SHORTEST_REST_SECONDS = 0.02
_QUEUES = "queues"

_BEAT = Script("events.operations", "heartbeat.lua")
log = structlog.get_logger()


def beat(store: Store, partitions: Iterable[int], *, queues_up: bool | None = None) -> float:
    """Writes a heartbeat. Returns the seconds until the next, which is sooner near a deadline.

    Only a caller that knows `queues_up` can begin or end a partial outage.
    """
    failing = store.breakers.failing(_BEAT)
    clustered = isinstance(store.redis, RedisCluster)
    down = [str(p) for p, error in failing.items() if clustered and isinstance(error, NODE_ERRORS)]
    down += [] if queues_up else [_QUEUES]
    args: Args = [OUTAGE_MS, OUTAGES_KEPT, "unknown" if queues_up is None else " ".join(down)]
    calls = {p: (_keys(p), [p, *args]) for p in partitions}
    # Unprobed, a beat could wait in a frozen Redis, and later vouch for the time when it was sent.
    replies = store.breakers.run_in_partitions(_BEAT, calls, probed=True)
    waits = [ms / 1000 for ms in replies.values() if ms >= 0]
    longest = BEAT_SECONDS if len(replies) == len(calls) else BEAT_SECONDS / 4
    return max(_SHORTEST_REST_SECONDS, min([longest, *waits]))


def keep_beating(
    store: Store, stop: threading.Event, queues_up: Callable[[], bool] = lambda: True
) -> None:
    """Writes heartbeats in every partition until `stop` is set."""
    rest, failing = 0.0, False
    while not stop.wait(rest):
        try:
            rest, failing = beat(store, store.partitions, queues_up=queues_up()), False
        except STORE_ERRORS as error:
            if not failing:
                log.warning("heartbeat failed", error=str(error))
            rest, failing = BEAT_SECONDS / 4, True


def failing_partitions(store: Store) -> list[int]:
    """Returns the partitions in which this process cannot write its heartbeat."""
    return sorted(store.breakers.failing(_BEAT))


def unreplicated_partitions(store: Store) -> list[int]:
    """Returns those of the failing partitions whose primary has too few replicas."""
    failing = store.breakers.failing(_BEAT)
    return sorted(p for p, error in failing.items() if isinstance(error, NotReplicated))


def partial_outage(store: Store, partition: int) -> list[Any] | None:
    """Returns the cluster nodes that are down in a partial outage, or None if there is none."""
    fields = [field.decode() for field in store.redis.hkeys(_partial_key(partition))]
    keys = [heartbeat_key(int(field)) for field in fields if field.isdecimal()]
    return [store.redis.get_node_from_key(key) for key in keys] if fields else None


def unbroken_service(store: Store) -> tuple[int, int]:
    """Returns since when and until when the whole API is known to have been up with no outage."""
    # In this order, since the beat that ends an outage also records it.
    latest = int(store.redis.get(heartbeat_key(0)) or 0)
    if store.redis.exists(_partial_key(0)):
        return latest, latest
    outages = store.redis.zrange(outages_key(0), -1, -1, withscores=True)
    return int(outages[0][1]) if outages else 0, latest


def _keys(partition: int) -> list[str]:
    lanes = [lane_key(partition, lane) for lane in DEADLINE_LANES]
    return [heartbeat_key(partition), outages_key(partition), _partial_key(partition), *lanes]


def _partial_key(partition: int) -> str:
    return partition_key(partition, "partial")
