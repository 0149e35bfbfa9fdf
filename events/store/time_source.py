"""The service's time: Redis's clock, without its sudden steps.

Each process counts the time on its own monotonic clock, and compares that with Redis's every few
seconds. Scripts are given the caller's time, so a step of any wall clock reaches no event.
"""

import socket
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from events import times
from events.store.connections import STORE_ERRORS, primaries
from events.store.scripts import Script

if TYPE_CHECKING:
    from events.store.redis_store import Store

CLOCK_KEY = "clock"
# A jump of Redis's clock that is larger than this is a step.
STEP_MS = 3000
# If Redis's clock stays ahead for this long, it was a correction, and the service follows it.
LONGEST_LAG_MS = 600_000
# A process's first time is only as exact as the round trip is short, so a slow one is repeated.
_QUICK_MS = 20
_FIRST_TRIES = 3

_SYNC = Script("events.store", "clock.lua")
# Unlike `time.monotonic`, this goes on while the machine sleeps.
_MONOTONIC = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

# Redis reads its clock at some moment of a round trip, which gives an earliest and a latest origin.
_Reading = tuple[int, int]


class TimeSource(Protocol):
    """Times are in milliseconds since 1970. Tests pass in a source of their own."""

    # How far the service's time is ahead of Redis's clock, since a step.
    offset_ms: int

    def now(self) -> int:
        """Returns the time. It never raises."""

    def script_time(self) -> int:
        """Returns the time for a script to use. Raises a Redis error if it is not known yet."""

    def sync(self) -> None:
        """Compares the time with Redis's, and corrects it."""


class StoreClock:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self.offset_ms = 0
        # The time at which the monotonic clock read 0, once Redis has been asked.
        self._origin: int | None = None
        self._asked = False

    def now(self) -> int:
        if not self._asked:
            self._asked = True
            with suppress(*STORE_ERRORS):
                self.sync()
        return times.now() if self._origin is None else self._origin + _ticks()

    def script_time(self) -> int:
        if self._origin is None:
            self.sync()
        return self.now()

    def sync(self) -> None:
        earliest, latest = self._first_reading() if self._origin is None else self._read()
        # Move our clock by as little as agrees with the reading.
        known = (earliest + latest) // 2 if self._origin is None else self._origin
        self._origin, self._asked = min(max(known, earliest), latest), True

    def _first_reading(self) -> _Reading:
        try:
            for _ in range(_FIRST_TRIES):
                earliest, latest = self._read()
                if latest - earliest <= _QUICK_MS:
                    break
            return earliest, latest
        except STORE_ERRORS:
            # The clock's own node may be down or read-only. Any node's time will do for a start.
            sent, theirs = self._time_of_any_node()
            return theirs - _ticks(), theirs - sent

    def _read(self) -> _Reading:
        sent = _ticks()
        theirs, self.offset_ms, ahead_ms = self._run(stepped=False)
        # To the script, a call that was held up on its way looks like a step. Only we can tell.
        if ahead_ms > _ticks() - sent + STEP_MS:
            theirs, self.offset_ms, _ = self._run(stepped=True)
        return theirs - _ticks(), theirs - sent

    def _run(self, *, stepped: bool) -> tuple[int, int, int]:
        ticks = _ticks()
        ours = "" if self._origin is None else self._origin + ticks
        args = [ours, int(stepped), STEP_MS, LONGEST_LAG_MS, socket.gethostname(), ticks, ""]
        theirs, offset, ahead_ms = self._store.redis.eval(_SYNC.source, 1, CLOCK_KEY, *args)
        return theirs, offset, ahead_ms

    def _time_of_any_node(self) -> tuple[int, int]:
        *others, last = primaries(self._store.redis)
        for node in others:
            with suppress(*STORE_ERRORS):
                return _ticks(), _millis(*node.time())
        return _ticks(), _millis(*last.time())


def _ticks() -> int:
    return time.clock_gettime_ns(_MONOTONIC) // 1_000_000


def _millis(seconds: int, microseconds: int) -> int:
    return 1000 * seconds + microseconds // 1000
