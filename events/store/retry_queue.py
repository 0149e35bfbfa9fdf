"""The items on which a projector or a subscriber has failed, and when to try each again."""

import structlog

from events.operations.errors import described
from events.store.redis_store import Store
from events.store.scripts import Script

# After this many failures an item is set aside: it holds up nothing more, and `/health` counts it.
SET_ASIDE_AFTER = 5
_FIRST_PAUSE_MS = 250
_LONGEST_PAUSE_MS = 60_000
_AT_ONCE = 100

_FAILED = Script("events.store", "retry_queue.lua")
log = structlog.get_logger()


class RetryQueue:
    """An item stays here until it succeeds. It is tried again after growing pauses."""

    def __init__(self, store: Store, consumer: str, prefix: str = "") -> None:
        self._store, self.consumer = store, consumer
        # Two sorted sets of the items: by how often each has failed, and by its next try.
        self._failures = f"{prefix}retries:{{{consumer}}}:failures"
        self._due = f"{prefix}retries:{{{consumer}}}:due"
        # For scripts in the consumer's hash tag, which set its items along with their own writes.
        self.keys = self._due, self._failures

    def failed(self, item: str, error: Exception, **logged: str) -> None:
        """Counts and logs a failure, and schedules the next try."""
        keys = [self._failures, self._due]
        failures = self._store.run(_FAILED, keys, [item, _FIRST_PAUSE_MS, _LONGEST_PAUSE_MS])
        self._store.metrics.count("consumer_failures", self.consumer)
        log.error(
            f"{self.consumer} failed", item=item, tries=failures, **logged, **described(error)
        )

    def schedule(self, item: str, delay_ms: int) -> None:
        """Sets an item's next try without counting a failure, and adds it if it is new."""
        self._store.confirmed("ZADD", self._due, self._store.clock.now() + delay_ms, item)

    def add(self, item: str, place: int) -> None:
        """Adds an item that is due at once, unless it is there. A lower `place` is due sooner."""
        self._store.confirmed("ZADD", self._due, "NX", place, item)

    def succeeded(self, item: str) -> None:
        both = self._store.redis.pipeline(transaction=True)
        both.zrem(self._failures, item).zrem(self._due, item).execute()

    def retry_at(self, item: str) -> int | None:
        """Returns the time of an item's next try, or None if it has not failed."""
        at = self._store.redis.zscore(self._due, item)
        return None if at is None else int(at)

    def is_set_aside(self, item: str) -> bool:
        return bool((self._store.redis.zscore(self._failures, item) or 0) >= SET_ASIDE_AFTER)

    def due(self) -> list[str]:
        """Returns some of the items whose pause is over."""
        found = self._store.redis.zrangebyscore(self._due, 0, self._store.clock.now(), 0, _AT_ONCE)
        return [item.decode() for item in found]

    def items(self) -> set[str]:
        return {item.decode() for item in self._store.redis.zrange(self._due, 0, -1)}

    def count_set_aside(self) -> int:
        return int(self._store.redis.zcount(self._failures, SET_ASIDE_AFTER, "+inf"))
