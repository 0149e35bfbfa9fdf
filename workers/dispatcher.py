"""Hands due matches to the workers. It keeps no state of its own, so any number may run."""

import math
import threading
import time
from collections.abc import Collection
from typing import NamedTuple

import structlog

from events.store import Store, timers
from events.store.connections import STORE_ERRORS, connect
from events.store.timers import LANES, Lane, Leases
from events.store.wakeups import PartitionWakeups
from workers.queues import QueueName, WorkQueue


class Route(NamedTuple):
    """Where a lane's due matches go."""

    queue: QueueName
    # The name in `Jobs.by_name`.
    job: str
    # Jobs are added only while the queue has fewer than this many.
    depth: int
    # The most matches in one job.
    batch: int


# A bot may think for long, so each match is a job of its own. Bot-only matches are queued only
# when the queue is empty, so that they never delay a person.
ROUTES: dict[Lane, Route] = {
    "timeouts": Route("timeouts", "timeouts", depth=3, batch=25),
    "bots": Route("bots", "bots", depth=4, batch=1),
    "bots-alone": Route("bots", "bots", depth=1, batch=1),
    "expiry": Route("timeouts", "expiry", depth=1, batch=25),
}
# For how long a job goes on with one match's bots: less while people are playing.
SHORT_RUN_MS, LONG_RUN_MS = 20, 100
_PEOPLE_LINGER_SECONDS = 10
_SHORTEST_POLL_SECONDS = 0.004
_LONGEST_REST_SECONDS = 0.25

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
        """Waits up to `rest` seconds for a wake-up, fills the queues, and returns the next rest."""
        self._lease(self._wakeups.wait(rest))
        return min(_LONGEST_REST_SECONDS, *(self._feed(lane) for lane in LANES))

    def _feed(self, lane: Lane) -> float:
        """Queues a lane's due matches. Returns the seconds until the lane needs another look."""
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
        route, named, settings = ROUTES[lane], list(leases.items()), {}
        batches = [dict(named[at : at + route.batch]) for at in range(0, len(named), route.batch)]
        if route.job == "bots":
            people = time.monotonic() - self._fed["bots"] < _PEOPLE_LINGER_SECONDS
            settings["run_ms"] = SHORT_RUN_MS if people else LONG_RUN_MS
        self._queues[lane].put(route.job, batches, **settings)

    def _lease(
        self, partitions: Collection[int], lane: Lane | None = None, most: int = 0
    ) -> Leases:
        """Leases from a lane, if one is named, and notes when each partition is next due."""
        leases, waits = timers.lease(self._store, partitions, lane, most)
        now = time.monotonic()
        for (each, partition), wait_ms in waits.items():
            self._due[each][partition] = math.inf if wait_ms is None else now + wait_ms / 1000
        return leases
