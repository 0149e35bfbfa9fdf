"""Counts for the metrics. Each process adds its own to Redis, so that any one can serve all."""

import bisect
import threading
from collections import Counter
from typing import Any

METRICS_KEY = "proj:meters"
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))


class MetricsBuffer:
    """One process's counts, until it adds them to a hash in Redis.

    A field there is `NAME|LABEL|PART`, where a part is a bucket's index, `sum`, or empty.
    """

    def __init__(self) -> None:
        self._unsent: Counter[tuple[str, str, int | str]] = Counter()
        self._lock = threading.Lock()

    def count(self, name: str, label: str = "") -> None:
        with self._lock:
            self._unsent[name, label, ""] += 1

    def observe(self, name: str, seconds: float, label: str = "") -> None:
        with self._lock:
            self._unsent[name, label, bisect.bisect_left(BUCKETS, seconds)] += 1
            self._unsent[name, label, "sum"] += round(seconds * 1e6)

    def send(self, redis: Any) -> None:
        """Adds the counts so far to those in Redis. If Redis does not take them, they are lost."""
        with self._lock:
            unsent, self._unsent = self._unsent, Counter()
        if unsent:
            pipeline = redis.pipeline(transaction=False)
            for field, more in unsent.items():
                pipeline.hincrby(METRICS_KEY, "|".join(map(str, field)), more)
            pipeline.execute()
