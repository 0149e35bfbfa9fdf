"""Rate limits, quotas, and the memory check for new matches."""

import contextlib
import hashlib
import ipaddress
import math
import secrets
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import redis

from events.problem import Problem
from events.store.connections import STORE_ERRORS
from games.shapes import LARGEST_INTEGER
from projections.store import ProjectionStore
from service.settings import Rate, Settings

# A stream that died with its process stops counting after this long.
_STREAM_LEASE_SECONDS = 90
_QUOTA_RETRY_SECONDS = 10
_MEMORY_THRESHOLD = 0.9


class Allowance(NamedTuple):
    """What is left of a rate limit in its current window."""

    limit: int
    remaining: int
    reset_seconds: int
    window_seconds: int

    def require(self, unit: str, scope: str = "") -> None:
        """Raises `rate-limited` if the limit is exceeded. `unit` and `scope` say what it counts."""
        if self.remaining < 0:
            allowed = f"{_counted(self.limit, unit)} {scope}".rstrip()
            detail = (
                f"Rate limit exceeded: {allowed} in {_counted(self.window_seconds, 'second')}. "
                f"Try again in {_counted(self.reset_seconds, 'second')}."
            )
            raise Problem("rate-limited", detail, retry_after=self.reset_seconds)


class StreamLease(NamedTuple):
    """An open stream's place in its caller's quota."""

    renew: Callable[[], None] = lambda: None
    release: Callable[[], None] = lambda: None


class Limits:
    def __init__(
        self, settings: Settings, projections: ProjectionStore, counts: Callable[[], Any]
    ) -> None:
        """`counts` returns the Redis client that holds the counters."""
        self.on = settings.rate_limits == "on"
        self._settings, self._projections, self._counts = settings, projections, counts

    @cached_property
    def _redis(self) -> Any:
        return self._counts()

    def require_memory(self) -> None:
        """Raises `unavailable` if Redis is nearly full, to leave room for running matches."""
        if self._projections.store.fullness(self._settings.memory_mb << 20) > _MEMORY_THRESHOLD:
            detail = "The store is nearly full, so no match can be created. Running ones go on."
            raise Problem("unavailable", detail, retry_after=60)

    def quota(self, most: int) -> int:
        """Returns `most`, or a number too large to reach if limits are off."""
        return most if self.on else LARGEST_INTEGER

    def spend(self, rate: Rate, whose: str) -> Allowance | None:
        """Counts one use. Returns None, for no limit, if limits are off or Redis refuses writes."""
        if not self.on:
            return None
        window, into = divmod(time.time(), rate.seconds)
        key = f"proj:rate:{hashlib.sha256(whose.encode()).hexdigest()[:24]}:{window:.0f}"
        pipeline = self._redis.pipeline(transaction=False)
        try:
            used, _ = pipeline.incr(key).expire(key, rate.seconds + 1, nx=True).execute()
        except redis.ResponseError:
            return None
        return Allowance(rate.most, rate.most - used, math.ceil(rate.seconds - into), rate.seconds)

    def require_room_for_a_match(self, player: str) -> None:
        most = self._settings.live_matches
        if self.on and self._projections.counts([f"live:{player}"])[0] >= most:
            detail = f"A player has at most {most} live matches. Finish or cancel one first."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)

    def lease_stream(self, whose: str) -> StreamLease:
        """Counts one more open stream. Raises `rate-limited` if the caller has too many."""
        if not self.on:
            return StreamLease()
        key = f"proj:streams:{hashlib.sha256(whose.encode()).hexdigest()[:24]}"
        name, renewed = secrets.token_hex(8), -math.inf

        def renew() -> None:
            nonlocal renewed
            if (now := time.time()) - renewed > _STREAM_LEASE_SECONDS * 2 / 3:
                pipeline, renewed = self._redis.pipeline(transaction=False), now
                pipeline.zremrangebyscore(key, "-inf", now - _STREAM_LEASE_SECONDS)
                pipeline.zadd(key, {name: now}).expire(key, _STREAM_LEASE_SECONDS)
                pipeline.execute(raise_on_error=False)

        def release() -> None:
            with contextlib.suppress(*STORE_ERRORS):
                self._redis.zrem(key, name)

        renew()
        if self._redis.zcard(key) > (most := self._settings.open_streams):
            release()
            detail = f"At most {most} streams may be open. /v1/me/stream covers all your matches."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)
        return StreamLease(renew, release)


def _counted(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def network_of(address: str | None) -> str:
    """Returns what an address is limited as: itself, or for IPv6 its /64 (one subscriber)."""
    try:
        found = ipaddress.ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(found, ipaddress.IPv6Address):
        return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))
    return str(found)
