"""One process's memory of players' names, which nearly every reply needs."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cachetools import TTLCache

from events.store import Store

# Gets a new value whenever any name changes. Each process looks at it this often.
_CHANGED = "proj:renamed"
LOOK_SECONDS = 0.5
# This matters only if a process dies between changing a name and saying so.
_KEPT_SECONDS = 600


class NameCache:
    def __init__(self, store: Store, read: Callable[[Sequence[str]], dict[str, str]]) -> None:
        """`read` returns the names that the store has for some ids."""
        self._store, self._read = store, read
        self._names, self._lock = _empty(), threading.Lock()
        self._change: bytes | None = None
        self._good_until = -math.inf

    def names(self, players: Iterable[str]) -> dict[str, str]:
        # A name that is read just before a change goes into the cache that is then dropped.
        cached = self._current()
        with self._lock:
            found = {player: cached.get(player) for player in players}
        if unknown := [player for player, name in found.items() if name is None]:
            found.update(read := self._read(unknown))
            with self._lock:
                cached.update(read)
        return {player: name for player, name in found.items() if name is not None}

    def announce_change(self) -> None:
        """Makes this process forget all names now, and every other within `LOOK_SECONDS`."""
        self._store.redis.set(_CHANGED, secrets.token_hex(8))
        self._names = _empty()

    def _current(self) -> TTLCache[str, str]:
        if (now := time.monotonic()) >= self._good_until:
            read = partial(self._store.redis.get, _CHANGED)
            if (
                change := self._store.breakers.attempt(_CHANGED, read, self._change)
            ) != self._change:
                self._names, self._change = _empty(), change
            self._good_until = now + LOOK_SECONDS
        return self._names


def _empty() -> TTLCache[str, str]:
    return TTLCache(50_000, _KEPT_SECONDS)
