"""When matches are due for the archive, and whether archiving has been failing."""

from typing import NamedTuple

import orjson

from events.store import Store
from events.store.archive.errors import ArchiveError

# Past this share of its memory, Redis keeps no match that is over. New matches stop at 90%.
SHORT_OF_MEMORY = 0.7
_PAUSE_MS = 4000
_FAILURE_KEY = "proj:archive:failure"
_FAILURE_KEPT_SECONDS = 60


class Failure(NamedTuple):
    at: int
    disk_full: bool


class ArchiveSchedule:
    def __init__(self, store: Store, after_seconds: int, memory_limit: int = 0) -> None:
        self._store, self._memory_limit = store, memory_limit
        self.after_ms = 1000 * after_seconds

    def delay_ms(self) -> int | None:
        """Returns how long after its last write a match is due, or None if none is just now."""
        if not self._store.archive_url:
            return None
        if (failure := self.failure()) and self._store.clock.now() < failure.at + _PAUSE_MS:
            return None
        return 0 if self._store.fullness(self._memory_limit) > SHORT_OF_MEMORY else self.after_ms

    def failure(self) -> Failure | None:
        """Returns the latest try, if it failed."""
        stored = self._store.redis.get(_FAILURE_KEY)
        return Failure(*orjson.loads(stored)) if stored else None

    def failed(self, error: ArchiveError) -> None:
        full = "disk is full" in error.cause or "No space left" in error.cause
        stored = orjson.dumps([self._store.clock.now(), full])
        self._store.redis.set(_FAILURE_KEY, stored, ex=_FAILURE_KEPT_SECONDS)

    def succeeded(self) -> None:
        self._store.redis.delete(_FAILURE_KEY)
