"""Wakes a background process when an append has touched a partition."""

import threading
import time
from collections.abc import Callable
from typing import Any, Literal

import structlog

from events.store.connections import STORE_ERRORS, is_outdated
from events.store.redis_store import Store

SWEEP_SECONDS = 1.0
# After this long with no message, an idle service saves CPU by sweeping only this often.
QUIET_SECONDS = 5.0
_POLL_SECONDS = 0.1
_REST_PER_WORK = 10

# Where an append announces a change, a timer that is due soon, and an outbox entry;
# where a notification announces that a webhook is due; and where the ledger announces an entry.
Channel = Literal["feed", "due", "outbox", "webhooks", "ledger"]

log = structlog.get_logger()


class PartitionWakeups:
    """Listens on one channel. Pub/sub loses messages, so it also sweeps: names every partition."""

    def __init__(self, store: Store, channel: Channel) -> None:
        self._store = store
        self._channel = channel
        self._pubsub: Any = None
        self._next_sweep = self._poll_until = self._swept_at = self._busy_at = 0.0

    def wait(self, seconds: float = SWEEP_SECONDS) -> set[int]:
        """Waits up to `seconds` for any partitions that may have changed, and returns them."""
        seconds = max(0.0, min(seconds, self._next_sweep - time.monotonic()))
        named = self._listen_or_poll(seconds)
        now = time.monotonic()
        if named or self._store.breakers.any_failing():
            self.keep_sweeping()
        if now < self._next_sweep:
            return named
        self._next_sweep = now + SWEEP_SECONDS
        if now - self._busy_at > QUIET_SECONDS and now - self._swept_at < QUIET_SECONDS:
            return named
        self._swept_at = now
        return named | set(self._store.partitions)

    def keep_sweeping(self) -> None:
        """Sweeps every second for a while, as there may be work that no message will announce."""
        self._busy_at = time.monotonic()

    def close(self) -> None:
        if self._pubsub is not None:
            self._pubsub.close()
        self._pubsub, self._next_sweep = None, 0.0

    def _listen_or_poll(self, seconds: float) -> set[int]:
        """While the channel's node is down, every partition is named several times a second."""
        if (began := time.monotonic()) >= self._poll_until:
            try:
                return self._listen(seconds)
            except STORE_ERRORS:
                self.close()
                # Trying a frozen node takes seconds, so that is done seldom.
                self._poll_until = time.monotonic() + 10 * max(0.1, time.monotonic() - began)
        time.sleep(min(seconds, _POLL_SECONDS))
        return set(self._store.partitions)

    def _listen(self, seconds: float) -> set[int]:
        if self._pubsub is not None and is_outdated(self._store.redis, self._pubsub.connection):
            self.close()
        if self._pubsub is None:
            self.keep_sweeping()
            self._pubsub = self._store.redis.pubsub()
            self._pubsub.subscribe(self._channel)
        named: set[int] = set()
        while message := self._pubsub.get_message(timeout=0 if named else seconds):
            # Channels are shared by all of a Redis's databases, so other programs may use ours.
            said = message["data"] if message["type"] == "message" else b""
            if said.isdigit() and len(said) <= 3 and int(said) in self._store.partitions:
                named.add(int(said))
            if time.monotonic() >= self._next_sweep:
                break
        return named


def resting(
    catch_up: Callable[[set[int]], None], stop: threading.Event, longest_seconds: float
) -> Callable[[set[int]], None]:
    """Adds a rest after each round of work, so that a busy match is taken once for many moves."""

    def catch_up_and_rest(partitions: set[int]) -> None:
        began = time.monotonic()
        catch_up(partitions)
        stop.wait(min(longest_seconds, (time.monotonic() - began) * _REST_PER_WORK))

    return catch_up_and_rest


def follow(
    store: Store,
    channel: Channel,
    consumer: str,
    catch_up: Callable[[set[int]], bool | None],
    stop: threading.Event,
) -> None:
    """Calls `catch_up` with the partitions that may have changed, until `stop` is set.

    That returns True if it has work that will fall due with no message.
    """
    wakeups = PartitionWakeups(store, channel)
    while not stop.is_set():
        try:
            if (partitions := wakeups.wait()) and catch_up(partitions):
                wakeups.keep_sweeping()
        except STORE_ERRORS as error:
            log.warning(f"{consumer} cannot use Redis", error=str(error))
            stop.wait(1)
            wakeups.keep_sweeping()
    wakeups.close()
