"""The RQ queues. They only carry work: the record of what is due is in the store."""

from typing import Literal

import redis
from rq import Queue
from rq.serializers import JSONSerializer

QueueName = Literal["timeouts", "bots"]
# The matches that a job names, each with the time of its lease by the clock of its Redis.
Leases = dict[str, int]

# How long a match is left to one worker before another is given it.
LEASE_MS = 3000
_JOB_SECONDS = 30


class WorkQueue:
    """Its jobs are all calls to the one function that its workers were handed."""

    def __init__(self, name: QueueName, client: redis.Redis) -> None:
        self._queue = Queue(name, connection=client, serializer=JSONSerializer)

    def __len__(self) -> int:
        return self._queue.count

    def put(self, batches: list[Leases], **settings: int) -> None:
        name = self._queue.name
        self._queue.enqueue_many(
            Queue.prepare_data(
                name,
                args=[leases],
                kwargs=settings,
                description=name,
                timeout=_JOB_SECONDS,
                result_ttl=0,
                failure_ttl=1,
            )
            for leases in batches
        )
