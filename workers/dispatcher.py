"""Hands due matches to the workers. It holds nothing that matters, so any number may run."""

import math
import threading
import time
from collections.abc import Collection
from typing import NamedTuple

import structlog

from events.store import Store
from events.store.connections import STORE_ERRORS, connect
from events.store.keys import heartbeat_key
from events.store.scripts import Script
from events.store.timers import LANES, Lane, lane_key
from events.store.wakeups import PartitionWakeups
from workers.queues import LEASE_MS, Leases, QueueName, WorkQueue


class Route(NamedTuple):
    """A lane's matches go to `queue`, `batch` to a job, while it has fewer than `depth` jobs."""

    queue: QueueName
    depth: int
    batch: int


# A bot may think for long, so each match is a job. Bots alone get only a queue that is empty.
ROUTES: dict[Lane, Route] = {
    "timeouts": Route("timeouts", depth=3, batch=25),
    "bots": Route("bots", depth=4, batch=1),
    "bots-alone": Route("bots", depth=1, batch=1),
}
# For how long a job goes on with one match's bots: less while people are playing.
SHORT_RUN_MS, LONG_RUN_MS = 20, 100
_PEOPLE_LINGER_SECONDS = 10
_SHORTEST_POLL_SECONDS = 0.004
_LONGEST_REST_SECONDS = 0.25

_LEASE = Script("workers", "lease.lua")
log = structlog.get_logger()


class Dispatcher:
    def __init__(self, store: Store, queue_url: str) -> None:
        self._store = store
        self._wakeups = PartitionWakeups(store, "due")
        self._client = connect(queue_url)
        self._queues = {lane: WorkQueue(ROUTES[lane].queue, self._client) for lane in LANES}
        # By the monotonic clock: when each partition next has a match due, and the latest jobs.
        self._due: dict[Lane, dict[int, float]] = {lane: {} for lane in LANES}
        self._fed = dict.fromkeys(LANES, -math.inf)

    def run(self, stop: threading.Event) -> None:
        rest, failing = 0.0, False
        while not stop.is_set():
            try:
                rest, failing = self.step(rest), False
            except STORE_ERRORS as error:
                if not failing:
                    log.warning("dispatcher cannot use Redis", error=str(error))
                rest, failing = 0.0, True
                self._wakeups.close()
                stop.wait(_LONGEST_REST_SECONDS)
        self._wakeups.close()
        self._client.connection_pool.disconnect()

    def step(self, rest: float = 0.0) -> float:
        """Waits so long for the bell, then fills the queues. Returns the seconds to rest next."""
        self._lease(self._wakeups.wait(rest))
        return min(_LONGEST_REST_SECONDS, *(self._feed(lane) for lane in LANES))

    def _feed(self, lane: Lane) -> float:
        """Returns the seconds until the lane is worth another look."""
        now, due, route = time.monotonic(), self._due[lane], ROUTES[lane]
        ready = sorted((p for p, at in due.items() if at <= now), key=due.__getitem__)
        if not ready:
            return min(due.values(), default=math.inf) - now
        wanted = (route.depth - len(self._queues[lane])) * route.batch
        if wanted <= 0:
            # RQ tells nobody when a queue drains. Ask less often the longer it stands still.
            return max(_SHORTEST_POLL_SECONDS, (now - self._fed[lane]) / 4)
        if leases := self._lease(ready[:wanted], lane, max(1, wanted // len(ready))):
            self._fed[lane] = now
            self._put(lane, leases)
        return 0.0

    def _put(self, lane: Lane, leases: Leases) -> None:
        named, size = list(leases.items()), ROUTES[lane].batch
        batches = [dict(named[first : first + size]) for first in range(0, len(named), size)]
        if lane == "timeouts":
            self._queues[lane].put(batches)
        else:
            people = time.monotonic() - self._fed["bots"] < _PEOPLE_LINGER_SECONDS
            self._queues[lane].put(batches, run_ms=SHORT_RUN_MS if people else LONG_RUN_MS)

    def _lease(
        self, partitions: Collection[int], lane: Lane | None = None, most: int = 0
    ) -> Leases:
        """Learns what is next in each partition, after leasing from one lane, if one is named."""
        args = [LEASE_MS, *(most if each == lane else 0 for each in LANES)]
        calls = [
            ([*(lane_key(p, each) for each in LANES), heartbeat_key(p)], args) for p in partitions
        ]
        replies = self._store.run_many(_LEASE, calls)
        now, leases = time.monotonic(), {}
        for partition, (redis_now, *lanes) in zip(partitions, replies, strict=True):
            for each, (leased, next_at) in zip(LANES, lanes, strict=True):
                leases.update({match.decode(): redis_now for match in leased})
                wait = math.inf if next_at is None else (next_at - redis_now) / 1000
                self._due[each][partition] = now + wait
        return leases
