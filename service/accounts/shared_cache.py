"""A cache in each process, which any process can make all of them drop."""

import math
import secrets
import time
from typing import Generic, TypeVar

from events.store import Store

V = TypeVar("V")

# A process uses its cache for this long at most before it asks whether to drop it.
LOOK_SECONDS = 0.5
_MOST_ENTRIES = 50_000


class SharedCache(Generic[V]):
    """Holds entries for as long as a key in Redis keeps its random value.

    To drop them, the key is deleted, which works even when Redis is full.
    """

    def __init__(self, store: Store, key: str, kept_seconds: float, *, may_be_stale: bool) -> None:
        """`kept_seconds` matters only if a process dies between a change and `drop_everywhere`.

        `may_be_stale` keeps the entries while the key cannot be read.
        """
        self._store, self._key = store, key
        self._kept_seconds, self._may_be_stale = kept_seconds, may_be_stale
        self._entries: dict[str, V] = {}
        self._version: bytes | None = None
        # When the latest look at the key began, and the latest that has ended.
        self._asked_at = self._checked_at = self._expires = -math.inf

    def entries(self) -> dict[str, V]:
        """Returns the cache, to read and to add to.

        Call it before reading what is to be added. Then a value that is read just before a change
        goes into the cache that is dropped.
        """
        now = time.monotonic()
        # One request looks early, so that the others of a busy process need not.
        if now - self._asked_at >= 0.8 * LOOK_SECONDS or now - self._checked_at >= LOOK_SECONDS:
            self._asked_at = now
            otherwise = self._version if self._may_be_stale else None
            version = self._store.breakers.attempt(self._key, self._read_version, otherwise)
            is_current = version == self._version and (version or self._may_be_stale)
            if not is_current or now >= self._expires or len(self._entries) > _MOST_ENTRIES:
                self._entries, self._version, self._expires = {}, version, now + self._kept_seconds
            self._checked_at = now
        return self._entries

    def drop_everywhere(self) -> None:
        """Empties this process's cache now, and every other's by the end of `wait_for_others`."""
        self._entries = {}
        self._store.confirmed("DEL", self._key)

    @staticmethod
    def wait_for_others() -> None:
        time.sleep(LOOK_SECONDS)

    def _read_version(self) -> bytes | None:
        redis, new = self._store.redis, secrets.token_hex(8).encode()
        return redis.get(self._key) or redis.set(self._key, new, nx=True, get=True) or new
