"""Hands due matches to the workers. All that it holds is leases, so any number may run."""

import math
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, get_args

import structlog
from cachetools import LRUCache

from events.match.state import UNREADABLE
from events.store import Store, timers
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS, connect
from events.store.event_store import TOURNAMENTS, EventStore
from events.store.retry_queue import RetryQueue
from events.store.seeks.store import SeekStore
from events.store.timers import LANES, Lane, Leases
from events.store.wakeups import PartitionWakeups
from workers import backlog
from workers.archive_schedule import ArchiveSchedule
from workers.archiver import BATCH, Archiver
from workers.clean_up_queue import CleanUpQueue
from workers.failing_jobs import FailingJobs
from workers.fair_queue import FairQueue
from workers.queues import QueueName, WorkQueue


class Route(NamedTuple):
    """Where a lane's due matches go."""

    queue: QueueName
    # The name under which the workers know the job's function.
    job: str
    # Jobs are added only while the queue has fewer than this many.
    depth: int
    # The most matches in one job.
    batch: int


# A bot may think for long, so each match is a job of its own. RQ's queues are kept short, because
# only the backlog that feeds them is fair among accounts. Bot-only matches are queued only when
# their queue is empty, so that they never delay a person.
ROUTES: dict[Lane, Route] = {
    "timeouts": Route("timeouts", "timeouts", depth=3, batch=25),
    "bots": Route("bots", "bots", depth=1, batch=1),
    "bots-alone": Route("slow-bots", "bots", depth=1, batch=1),
    "expiry": Route("timeouts", "expiry", depth=1, batch=25),
    "archive": Route("archive", "archive", depth=1, batch=BATCH),
    "tournaments": Route("tournaments", "tournaments", depth=2, batch=1),
}
# For the `bots` lane's matches that have a `search` bot, so that quick bots never wait for one.
SEARCH_ROUTE = Route("slow-bots", "bots", depth=2, batch=1)

# For how long a job goes on with one match's bots: less while people are playing.
SHORT_RUN_MS, LONG_RUN_MS = 20, 100
_PEOPLE_LINGER_SECONDS = 10
_SHORTEST_POLL_SECONDS = 0.004
_LONGEST_POLL_SECONDS = 0.05
_LONGEST_REST_SECONDS = 0.25
_REPORT_SECONDS = 2.0
_TASK_SECONDS = 0.5
# A queue that has been full for this long, with no job taken, is stalled.
_STALLED_SECONDS = 15.0
_LEASES_AT_ONCE = 100

log = structlog.get_logger()


class Archiving(NamedTuple):
    schedule: ArchiveSchedule
    archiver: Archiver


class Dispatcher:
    def __init__(self, store: Store, queue_url: str, archiving: Archiving | None = None) -> None:
        self._archiving = archiving
        # How long after its last write a match is due for the archive. None: not just now.
        self._archive_after: int | None = None
        self._store, self._log = store, EventStore(store)
        self._wakeups = PartitionWakeups(store, "due")
        self._client = connect(queue_url)
        self._queues = {name: WorkQueue(name, self._client) for name in get_args(QueueName)}
        self._failing_jobs = [FailingJobs(self._log), FailingJobs(EventStore(store, TOURNAMENTS))]
        # The tasks of each queue whose job finds its own work, and has the queue's name.
        self._tasks: dict[QueueName, RetryQueue] = {
            "clean-ups": CleanUpQueue(store).retries,
            "seeks": SeekStore(store).tasks,
            "analysis": RetryQueue(store, "analysis"),
        }
        # Those of these queues that have had a task since this process started.
        self.queues_needed: set[QueueName] = set()
        # Leased matches that wait for room in a queue, in the order in which routes are served.
        self._backlogs = {route: FairQueue() for route in (SEARCH_ROUTE, *ROUTES.values())}
        # Each match's creator, and whether it has a `search` bot.
        self._terms: LRUCache[str, tuple[str, bool]] = LRUCache(100_000)
        # These times are by the monotonic clock.
        self._due: dict[Lane, dict[int, float]] = {lane: {} for lane in LANES}
        self._full_since: dict[QueueName, float] = {}
        self._people_seen = self._reported = self._tasks_seen = -math.inf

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
        self._wakeups.keep_sweeping()  # no message announces a timer that is not due soon
        self._lease(self._wakeups.wait(rest))
        self._report()
        self._queue_tasks()
        rests = [self._collect(lane) for lane in LANES] + [self._feed(r) for r in self._backlogs]
        return max(0.0, min(_LONGEST_REST_SECONDS, *rests))

    def _collect(self, lane: Lane) -> float:
        """Leases a lane's due matches into the backlog. Returns the seconds until more are due."""
        # A whole store can be due for the archive, so no more is leased while some still waits.
        if lane == "archive" and (self._archive_after is None or self._backlogs[ROUTES[lane]]):
            return math.inf
        now, due = time.monotonic(), self._due[lane]
        if ready := [partition for partition, at in due.items() if at <= now]:
            for match_id, leased_at in self._lease(ready, lane).items():
                # Only bots take long enough for the order among accounts to matter.
                creator, searches = self._look_up(match_id) if "bots" in lane else ("", False)
                route = SEARCH_ROUTE if searches and lane == "bots" else ROUTES[lane]
                self._backlogs[route].add(creator, match_id, leased_at)
                if lane == "bots":
                    self._people_seen = now
        return min(due.values(), default=math.inf) - time.monotonic()

    def _feed(self, route: Route) -> float:
        """Queues jobs from a backlog. Returns the seconds until it needs another look."""
        waiting, queue, now = self._backlogs[route], self._queues[route.queue], time.monotonic()
        if not waiting:
            return math.inf
        # Noted first, so that a queue that cannot be reached counts as stalled too.
        full_since = self._full_since.setdefault(route.queue, now)
        batches: list[Leases] = []
        for _ in range(route.depth - len(queue)):
            if batch := dict(waiting.pop() for _ in range(route.batch) if waiting):
                batches.append(batch)
        if not batches:
            # RQ tells nobody when a queue drains. Ask less often the longer it stands still.
            return min(_LONGEST_POLL_SECONDS, max(_SHORTEST_POLL_SECONDS, (now - full_since) / 4))
        people = now - self._people_seen < _PEOPLE_LINGER_SECONDS
        # The accounts that wait share one run, so that a round of them takes little longer.
        run_ms = (SHORT_RUN_MS if people else LONG_RUN_MS) // max(1, waiting.accounts)
        queue.put(route.job, batches, **({"run_ms": run_ms} if route.job == "bots" else {}))
        del self._full_since[route.queue]
        return 0.0 if waiting else math.inf

    def _lease(self, partitions: Collection[int], lane: Lane | None = None) -> Leases:
        """Leases from a lane, if one is named, and notes when each partition is next due."""
        delay = self._archive_after or 0
        leases, waits = timers.lease(self._store, partitions, lane, _LEASES_AT_ONCE, delay)
        now = time.monotonic()
        for (each, partition), wait_ms in waits.items():
            self._due[each][partition] = math.inf if wait_ms is None else now + wait_ms / 1000
        return leases

    def _look_up(self, match_id: str) -> tuple[str, bool]:
        """Returns a match's creator, and whether it has a `search` bot."""
        if match_id not in self._terms:
            # If the log cannot be read, its job will say so.
            with suppress(*STORE_ERRORS, ArchiveError, *UNREADABLE):
                [created] = self._log.read(match_id, 1, 1)
                terms = created["data"]
                searches = any(seat.get("level") == "search" for seat in terms["seats"])
                self._terms[match_id] = terms["created_by"], searches
        return self._terms.get(match_id, ("", False))

    def _queue_tasks(self) -> None:
        if (now := time.monotonic()) - self._tasks_seen < _TASK_SECONDS:
            return
        self._tasks_seen = now
        for name, tasks in self._tasks.items():
            due = self._store.breakers.attempt(name, tasks.due, list[str]())
            if due:
                self.queues_needed.add(name)
            if due and not len(self._queues[name]):
                self._queues[name].put_open_ended(name)

    def _report(self) -> None:
        """Every few seconds, reports what is waiting, and asks when to archive."""
        if (now := time.monotonic()) - self._reported < _REPORT_SECONDS:
            return
        self._reported = now
        waiting = {lane: len(self._backlogs[ROUTES[lane]]) for lane in LANES}
        waiting["bots"] += len(self._backlogs[SEARCH_ROUTE])
        stalled = [name for name, at in self._full_since.items() if now - at > _STALLED_SECONDS]
        report, breakers = backlog.Backlog(waiting, stalled), self._store.breakers
        breakers.attempt("backlog", lambda: backlog.write(self._store, report), None)
        for failing in self._failing_jobs:
            breakers.attempt(f"failing {failing.retries.consumer}s", failing.forget_solved, None)
        if self._archiving:
            self._archive_after = breakers.attempt(
                "memory", self._archiving.schedule.delay_ms, None
            )
            # No job can be queued or started in a full Redis, so no worker can make room in it.
            with suppress(ArchiveError, *STORE_ERRORS):
                if self._archive_after == 0 and self._store.fullness() >= 1:
                    self._archiving.archiver.make_room()
