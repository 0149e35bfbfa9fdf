"""Shares a web process's time among payers, by making those who use much of it wait.

Work is measured and not declared, so this covers every route and stream. A *step* is a request's
work up to its next pause. Nothing here asks anything of Redis.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from cachetools import LRUCache

from events.problem import Problem
from service.http import run_time

T = TypeVar("T")

# Nobody waits for their share until they are ahead of it by this much work.
BURST_SECONDS = 0.1
# A payer's steps that may be under way together. This keeps the event loop's rounds short.
STEPS_AT_ONCE = 2
# An older step is waiting for a slow node or client, and must not hold up the payer's others.
_LONGEST_STEP_SECONDS = 0.1
# Charged for each step, for the web server's own work, which is not measured.
_OVERHEAD_SECONDS = 0.0002
# However many are busy, each has this part of the share. Whoever uses less than half is not busy.
_LEAST_PART = 1 / 40
# A rare long step is likely the process's own doing: an import, a garbage collection or a stalled
# machine. Charged in full at the least part, 0.3 s of that would hold a player up for 20 s.
_EXCUSED_EVERY_SECONDS = 600.0
_EXCUSED_ABOVE_SECONDS = BURST_SECONDS / 2
# The time over which a payer's use is averaged.
_RECENT_SECONDS = 2.0


class _Payer:
    def __init__(self, name: str) -> None:
        self.name = name
        # As of `charged_at`: the work beyond its share, and its recent part of the process's time.
        self.debt = self.recent = 0.0
        self.charged_at = -math.inf
        self.excused_at = -math.inf
        self.open_requests = 0
        # When each step that is under way began.
        self.steps: dict[Meter, float] = {}
        self.step_ended = threading.Event()
        self.queue = threading.Lock()


class Pacer:
    """Divides `share` of this process's time equally among the payers that are busy."""

    def __init__(
        self,
        share: float,
        most_open: int,
        now: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._share, self._most_open, self._now, self._sleep = share, most_open, now, sleep
        self._payers: LRUCache[str, _Payer] = LRUCache(10_000)
        self._busy_until: dict[str, float] = {}
        # No time in `_busy_until` is earlier than this.
        self._first_idle_at = math.inf
        self._lock = threading.Lock()

    def open(self, name: str) -> "Meter":
        """Returns a meter for one request. Raises `rate-limited` if the payer has too many open."""
        with self._lock:
            payer = self._payers.get(name) or self._payers.setdefault(name, _Payer(name))
            if payer.open_requests >= self._most_open:
                detail = f"You have {self._most_open:,} requests open. Wait for one to be answered."
                raise Problem("rate-limited", detail, retry_after=1)
            payer.open_requests += 1
        return Meter(self, payer)

    def close(self, meter: "Meter") -> None:
        with self._lock:
            meter.payer.open_requests -= 1

    def begin_step(self, meter: "Meter") -> bool:
        """Waits, in order, until the payer may take another step. Returns whether it had to."""
        payer = meter.payer
        waited = payer.queue.locked()
        with payer.queue:
            while True:
                if (ahead := self._charge(payer, 0)) > 1e-6:
                    self._sleep(ahead)
                elif (taken := self._steps_taken_for(payer)) > 0:
                    payer.step_ended.wait(taken)
                    payer.step_ended.clear()
                else:
                    payer.steps[meter] = self._now()
                    return waited
                waited = True

    def end_step(self, meter: "Meter", seconds: float) -> None:
        payer = meter.payer
        under_way = payer.steps.pop(meter, None) is not None
        if seconds > _EXCUSED_ABOVE_SECONDS:
            seconds = self._excuse(payer, seconds)
        self._charge(payer, seconds + _OVERHEAD_SECONDS * under_way)
        if payer.queue.locked():
            payer.step_ended.set()

    def _excuse(self, payer: _Payer, seconds: float) -> float:
        """Returns what to charge for a long step: only its start, if the payer has few of them."""
        if self._now() - payer.excused_at < _EXCUSED_EVERY_SECONDS:
            return seconds
        payer.excused_at = self._now()
        return _EXCUSED_ABOVE_SECONDS

    def _steps_taken_for(self, payer: _Payer) -> float:
        """Returns for how many seconds, at most, the payer has no room for another step."""
        began = list(payer.steps.values())
        if len(began) < STEPS_AT_ONCE:
            return 0
        return began[-STEPS_AT_ONCE] + _LONGEST_STEP_SECONDS - self._now()

    def _charge(self, payer: _Payer, seconds: float) -> float:
        """Adds work to a payer's debt. Returns the seconds until it is within its share."""
        with self._lock:
            now, busy = self._now(), self._busy_until
            if self._first_idle_at < now:
                busy = self._busy_until = {name: at for name, at in busy.items() if at >= now}
                self._first_idle_at = min(busy.values(), default=math.inf)
            share = self._share * max(_LEAST_PART, 1 / (len(busy) + (payer.name not in busy)))
            passed, payer.charged_at = now - payer.charged_at, now
            payer.debt = max(0.0, payer.debt - share * passed) + seconds
            payer.recent *= math.exp(-passed / _RECENT_SECONDS)
            payer.recent += seconds / _RECENT_SECONDS
            ahead = max(0.0, payer.debt - BURST_SECONDS) / share
            if ahead or payer.recent > self._share * _LEAST_PART / 2:
                until = busy[payer.name] = now + ahead + _RECENT_SECONDS / 2
                self._first_idle_at = min(self._first_idle_at, until)
            return ahead


class Meter:
    """Charges one request's work to its payer."""

    def __init__(self, pacer: Pacer, payer: _Payer) -> None:
        self._pacer, self.payer = pacer, payer
        self._charged_to = run_time.seconds()

    def pause(self) -> bool:
        """Ends a step, and begins the next when the payer may. Returns whether it waited."""
        if self in self.payer.steps:
            self.settle()
        return self._pacer.begin_step(self)

    def settle(self) -> None:
        """Ends a step, and charges it."""
        before, self._charged_to = self._charged_to, run_time.seconds()
        self._pacer.end_step(self, self._charged_to - before)

    def close(self) -> None:
        """Ends the request. A stream's meter can still be used afterwards."""
        self.settle()
        self._pacer.close(self)


# The meter of the request that is being handled, if limits are on.
current: ContextVar[Meter | None] = ContextVar("meter", default=None)


def pause() -> bool:
    """Lets other payers go first, if the current one is busy, and returns whether it did.

    Call it between the steps of any long work.
    """
    meter = current.get()
    return meter.pause() if meter else False


def paced(items: Iterable[T], per_step: int) -> Iterator[T]:
    """Yields the items, with a pause after every so many."""
    for number, item in enumerate(items):
        if number and number % per_step == 0:
            pause()
        yield item


def settle() -> None:
    """Charges the current request's work so far. Call it before a long wait."""
    if meter := current.get():
        meter.settle()
