"""Wakes a background process when an append has touched a partition."""

import time
from typing import Any, Literal

from events.store.redis_store import Store

SWEEP_SECONDS = 1.0


class PartitionWakeups:
    """Pub/sub loses messages, so once a second it names every partition anyway."""

    def __init__(self, store: Store, channel: Literal["feed", "due"]) -> None:
        self._store = store
        self._channel = channel
        self._pubsub: Any = None
        self._next_sweep = 0.0

    def wait(self, seconds: float = SWEEP_SECONDS) -> set[int]:
        """The partitions worth a look, as soon as there are any."""
        try:
            rung = self._listen(max(0.0, min(seconds, self._next_sweep - time.monotonic())))
        except Exception:
            self.close()
            raise
        if time.monotonic() < self._next_sweep:
            return rung
        self._next_sweep = time.monotonic() + SWEEP_SECONDS
        return rung | set(self._store.partitions)

    def close(self) -> None:
        if self._pubsub is not None:
            self._pubsub.close()
        self._pubsub, self._next_sweep = None, 0.0

    def _listen(self, seconds: float) -> set[int]:
        if self._pubsub is None:
            self._pubsub = self._store.redis.pubsub()
            self._pubsub.subscribe(self._channel)
        rung: set[int] = set()
        while message := self._pubsub.get_message(timeout=0 if rung else seconds):
            if message["type"] == "message":
                rung.add(int(message["data"]))
            if time.monotonic() >= self._next_sweep:
                break
        return rung
