"""The RQ queues. They only carry work: the record of what is due is in the store."""

from typing import Literal

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from events.store.timers import Leases

QueueName = Literal[
    "timeouts",
    "bots",
    "slow-bots",
    "archive",
    "clean-ups",
    "seeks",
    "tournaments",
    "webhooks",
    "analysis",
]
# The queues that each kind of worker serves, in turns. `quick-bots` is never busy for long.
QUEUES_OF: dict[str, list[QueueName]] = {
    "timeouts": ["timeouts"],
    "bots": ["bots", "slow-bots", "archive", "clean-ups", "seeks", "tournaments"],
    "quick-bots": ["bots"],
    "webhooks": ["webhooks"],
    "analysis": ["analysis"],
}
_JOB_SECONDS = 30


class WorkQueue:
    """One RQ queue. A job names a function that the worker was given, and any matches for it."""

    def __init__(self, name: QueueName, client: redis.Redis) -> None:
        self._queue = Queue(name, connection=client, serializer=JSONSerializer)

    def __len__(self) -> int:
        return self._queue.count

    def put(self, job: str, batches: list[Leases], **settings: int) -> None:
        """Queues one job for each batch."""
        self._queue.enqueue_many(
            Queue.prepare_data(
                job,
                args=[leases],
                kwargs=settings,
                description=job,
                timeout=_JOB_SECONDS,
                result_ttl=0,
                failure_ttl=1,
            )
            for leases in batches
        )

    def put_open_ended(self, job: str) -> None:
        """Queues a job that finds its own work, and has no time limit."""
        self._queue.enqueue(job, description=job, job_timeout=-1, result_ttl=0, failure_ttl=1)
