"""Work on accounts and their words that must be finished, whatever crashes.

A task is recorded in the store before any of it is done, and stays there until all of it is. The
dispatcher queues an RQ job whenever one is due. Tasks can run twice, and at the same time.
"""

import secrets
import time
from collections.abc import Callable, Sequence

from events.store import Store
from events.store.retry_queue import RetryQueue

# A task's name and then its arguments, none of which has a space.
Task = Sequence[str]
# Does a task, or a part of it. Returns the task that is left to do, if any.
Handler = Callable[[Task], Task | None]

# For how long a task is left to one worker.
LEASE_MS = 5000
# A job hands back its worker after this long, as that also plays for bots.
_JOB_SECONDS = 0.5


class NotYet(Exception):
    """A task has to wait. That is no failure, and it is tried again when its lease is over."""


class CleanUpQueue:
    """An item is a task after a random id, which keeps it apart from any that is the same."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.retries = RetryQueue(store, "clean-ups")

    def add(self, task: Task, delay_ms: int = 0) -> str:
        """Records a task, and returns its item."""
        return self._add(secrets.token_hex(8), task, delay_ms)

    def run_due(self, handler: Handler) -> None:
        """Works for a short time on what is due. A task that fails is tried again later."""
        until = time.monotonic() + _JOB_SECONDS
        while time.monotonic() < until and (due := self.retries.due()):
            self.retries.schedule(due[0], LEASE_MS)
            try:
                self._step(due[0], handler, 0)
            except NotYet:
                continue
            except Exception as error:
                self.retries.failed(due[0], error)

    def finish(self, item: str, handler: Handler) -> None:
        """Does all of one task now. If this raises, the workers do what is left."""
        left: str | None = item
        while left:
            left = self._step(left, handler, LEASE_MS)

    def _step(self, item: str, handler: Handler, delay_ms: int) -> str | None:
        task_id, *task = item.split(" ")
        rest = handler(task)
        left = self._add(task_id, rest, delay_ms) if rest else None
        self.retries.succeeded(item)
        return left

    def _add(self, task_id: str, task: Task, delay_ms: int) -> str:
        item = " ".join([task_id, *task])
        self.retries.schedule(item, delay_ms)
        return item
