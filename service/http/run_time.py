"""For how long one request has had the thread that all of a web process's greenlets share.

This is time on the wall clock, so on a machine that is short of CPU the same work counts for more.
"""

import time
from typing import Any

import greenlet  # type: ignore[import-untyped]


def measure_greenlets() -> None:
    """From now on, `seconds` stands still for a greenlet of this thread while any other runs."""
    greenlet.settrace(_on_switch)


def seconds() -> float:
    """Returns the current greenlet's own clock. Only a difference of two readings has a meaning."""
    if greenlet.gettrace() is not _on_switch:
        return time.thread_time()  # in a server that gives each request a thread
    away: float = getattr(greenlet.getcurrent(), "seconds_away", 0.0)
    return time.perf_counter() - away


def _on_switch(_: str, pair: tuple[Any, Any]) -> None:
    (origin, target), now = pair, time.perf_counter()
    origin.left_at = now
    away = now - getattr(target, "left_at", now)
    target.seconds_away = getattr(target, "seconds_away", 0.0) + away
