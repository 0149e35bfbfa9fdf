"""An RQ worker that runs jobs in its own process, so that the referee's kept states last."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

import redis
import structlog
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy, WorkerStatus

from events.store.connections import connect
from workers.queues import QUEUES_OF

_RETRY_SECONDS = 0.5
# RQ blocks for 15 s less than this, and gives up on a silent Redis 10 s after that.
_WORKER_TTL_SECONDS = 20
_HEARTBEAT_SECONDS = 4

log = structlog.get_logger()


def work(
    kind: str, jobs: Mapping[str, Callable[..., None]], queue_url: str, stopping: threading.Event
) -> None:
    """Works until SIGTERM or SIGINT, which set `stopping`, and finishes the job in hand.

    Only for the main thread.
    """
    job_class = _calling(jobs)
    worker: _Worker | None = None
    failing = False

    def stop(*_: object) -> None:
        first = not stopping.is_set()
        stopping.set()
        if first and not (worker and worker.stop_after_job()):
            raise StopRequested

    with contextlib.suppress(StopRequested):
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        while not stopping.is_set():
            client = connect(queue_url)
            try:
                worker = _Worker(
                    QUEUES_OF[kind],
                    connection=client,
                    job_class=job_class,
                    serializer=JSONSerializer,
                    worker_ttl=_WORKER_TTL_SECONDS,
                )
                worker.work(logging_level="WARNING", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)
                failing = False
            except redis.RedisError as error:
                if not (failing or stopping.is_set()):
                    log.warning("worker cannot use Redis", error=str(error))
                failing = True
            worker = None
            client.connection_pool.disconnect()
            if not stopping.is_set():
                time.sleep(_RETRY_SECONDS)


def _calling(functions: Mapping[str, Callable[..., None]]) -> type[Job]:
    class HandedJob(Job):
        """Looks its function up by name. RQ would import whatever the queue names."""

        @property
        def func(self) -> Callable[..., None]:
            return functions[str(self.func_name)]

    return HandedJob


class _Worker(SimpleWorker):
    """RQ's worker, with fewer heartbeats and a stop that works while Redis is down.

    This uses RQ's private parts, so setup.cfg caps its version. An empty job takes 17 round trips
    to Redis, against 26 with RQ's own heartbeat (RQ 3.1, 100 jobs, by `total_reads_processed`).
    """

    # RQ would otherwise sleep for up to a minute after Redis is back.
    max_connection_wait_time = 1.0
    _next_heartbeat = 0.0

    def stop_after_job(self) -> bool:
        """Returns whether there is a job to finish."""
        self._stop_requested = True
        return self.get_state() == WorkerStatus.BUSY

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """RQ beats three times a job, and each of a beat's three writes waits for the disk."""
        if pipeline is not None or time.monotonic() >= self._next_heartbeat:
            super().heartbeat(timeout, pipeline)
            self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS

    def subscribe(self) -> None:
        """Nothing sends RQ's remote commands, so no thread listens for them."""

    def _install_signal_handlers(self) -> None:
        """Those of `work` stay: RQ's write to Redis, which may be down."""
