"""Matches and tournaments whose jobs fail. Each is tried less and less often, and counted."""

from contextlib import suppress

import redis

from events.store import timers
from events.store.event_store import MATCHES, EventStore
from events.store.retry_queue import RetryQueue
from events.store.timers import Lane


class FailingJobs:
    """A failure is filed as `MATCH:SEQ`, so it no longer counts once the match has moved on."""

    def __init__(self, log: EventStore) -> None:
        self._log = log
        name = "job" if log.kind == MATCHES else f"{log.kind.name}-job"
        self.retries = RetryQueue(log.store, name, prefix="proj:")

    def add(
        self, match_id: str, lanes: tuple[Lane, ...], error: Exception, delay_ms: int = 0
    ) -> None:
        """Logs and counts a failure, and puts off the match's timers in these lanes.

        `delay_ms` is how long after their time such timers are due.
        """
        if self._log.is_lost(match_id, error):
            return
        item = self._item(match_id)
        self.retries.failed(item, error, match=match_id)
        until = (self.retries.retry_at(item) or 0) - delay_ms
        for lane in lanes:
            timers.postpone(self._log.store, lane, match_id, until)

    def forget_solved(self) -> None:
        for item in self.retries.items():
            if item != self._item(item.partition(":")[0]):
                self.retries.succeeded(item)

    def _item(self, match_id: str) -> str:
        length = 0
        # The job may be failing because the key holds something else.
        with suppress(redis.ResponseError):
            length = self._log.live_length(match_id)
        return f"{match_id}:{length}"
