"""Queues the job that sends webhooks, whenever one is due."""

import threading

from events.store import Store
from events.store.connections import connect
from events.store.wakeups import follow
from workers.queues import WorkQueue
from workers.webhooks.store import Webhooks

# A job goes on for this long after its last delivery, as starting another costs more.
IDLE_SECONDS = 2
_REST_SECONDS = 0.1


def dispatch_webhooks(store: Store, queue_url: str, stop: threading.Event) -> None:
    """Keeps one job waiting while any webhook is due, until `stop` is set."""
    webhooks, queue = Webhooks(store), WorkQueue("webhooks", connect(queue_url))

    def queue_if_due(_: set[int]) -> bool:
        backlog = webhooks.backlog()
        if backlog.due and not len(queue):
            queue.put_open_ended("webhooks")
        stop.wait(_REST_SECONDS)
        return backlog.waiting > 0

    follow(store, "webhooks", "the webhooks' dispatcher", queue_if_due, stop)
