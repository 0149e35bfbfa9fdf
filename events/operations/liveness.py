"""Which processes are running, for the health check and the metrics."""

import contextlib
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from typing import Literal

from events.store import Store
from events.store.connections import STORE_ERRORS

Part = Literal["projector", "dispatcher", "timeouts", "bots", "quick-bots", "webhooks", "analysis"]
# Those that the service needs. A `bots` worker also does what a `quick-bots` worker does.
PARTS: tuple[Part, ...] = ("projector", "dispatcher", "timeouts", "bots", "webhooks")
_RENEW_SECONDS = 2
EXPIRY_SECONDS = 6
_LAST_REPORT_SECONDS = 0.5
_STREAMS = "proj:open-streams"


def _key(part: str) -> str:
    return f"proj:{{alive}}:{part}"


class Reporter:
    """Every few seconds, and when closed, sets a process's clock and sends its mark and counts."""

    def __init__(self, store: Store, mark: Callable[[], object]) -> None:
        self._store, self._mark, self._closed = store, mark, threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(_LAST_REPORT_SECONDS)

    def _run(self) -> None:
        self._report()
        while not self._closed.wait(_RENEW_SECONDS):
            self._report()
        self._report()

    def _report(self) -> None:
        # The health check reports an unreachable Redis by itself.
        for step in (self._store.clock.sync, self._mark, self._send_metrics):
            with contextlib.suppress(*STORE_ERRORS):
                step()

    def _send_metrics(self) -> None:
        self._store.metrics.send(self._store.redis)


@contextlib.contextmanager
def present(store: Store, part: str) -> Iterator[None]:
    """Reports a background part as running for as long as the block lasts."""
    reporter = Reporter(store, lambda: store.redis.set(_key(part), 1, ex=EXPIRY_SECONDS))
    reporter.start()
    with contextlib.closing(reporter):
        yield


class StreamCount:
    """One web process's open streams."""

    def __init__(self, store: Store) -> None:
        self.open = 0
        self._store, self._process, self._marked = store, secrets.token_hex(8), 0

    def mark(self) -> None:
        if self.open or self._marked:
            self._marked = self.open
            self._store.redis.hset(_STREAMS, self._process, f"{self.open} {time.time():.0f}")


def open_streams(store: Store) -> int:
    """Returns the open streams of all web processes, and forgets those that have died."""
    total = 0
    for process, mark in store.redis.hgetall(_STREAMS).items():
        count, at = map(int, mark.split())
        if time.time() - at < EXPIRY_SECONDS:
            total += count
        else:
            store.redis.hdel(_STREAMS, process)
    return total


def absent(store: Store) -> list[str]:
    """Returns the background parts of which no process has reported itself lately."""
    marks = store.redis.mget([_key(part) for part in PARTS])
    return [part for part, mark in zip(PARTS, marks, strict=True) if mark is None]
