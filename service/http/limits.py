"""Rates and quotas, and the room that is left for new matches."""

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
_FULLEST = 0.9


class Allowance(NamedTuple):
    """What is left of a rate in its present window."""

    limit: int
    remaining: int
    reset_seconds: int

    def require(self, whose: str) -> None:
        if self.remaining < 0:
            detail = f"{whose} has used up its {self.limit}. Wait for `Retry-After` seconds."
            raise Problem("rate-limited", detail, retry_after=self.reset_seconds)


class StreamLease(NamedTuple):
    renew: Callable[[], None] = lambda: None
    release: Callable[[], None] = lambda: None


class Limits:
    def __init__(
        self, settings: Settings, projections: ProjectionStore, counts: Callable[[], Any]
    ) -> None:
        """`counts` gives the Redis in which to count."""
        self.on = settings.rate_limits == "on"
        self._settings, self._projections, self._counts = settings, projections, counts

    @cached_property
    def _redis(self) -> Any:
        return self._counts()

    def require_memory(self) -> None:
        """What is left is kept for the matches that are running."""
        if self._projections.store.fullness(self._settings.memory_mb << 20) > _FULLEST:
            detail = "The store is nearly full, so no new match is taken. Running ones go on."
            raise Problem("unavailable", detail, retry_after=60)

    def quota(self, most: int) -> int:
        return most if self.on else LARGEST_INTEGER

    def spend(self, rate: Rate, whose: str) -> Allowance | None:
        """Counts one use. A count that cannot be kept stops nobody."""
        if not self.on:
            return None
        window, into = divmod(time.time(), rate.seconds)
        key = f"proj:rate:{hashlib.sha256(whose.encode()).hexdigest()[:24]}:{window:.0f}"
        pipeline = self._redis.pipeline(transaction=False)
        try:
            used, _ = pipeline.incr(key).expire(key, rate.seconds + 1, nx=True).execute()
        except redis.ResponseError:
            return None
        return Allowance(rate.most, rate.most - used, math.ceil(rate.seconds - into))

    def require_room_for_a_match(self, player: str) -> None:
        most = self._settings.live_matches
        if self.on and self._projections.counts([f"live:{player}"])[0] >= most:
            detail = f"A player has at most {most} live matches. Finish or cancel one first."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)

    def lease_stream(self, whose: str) -> StreamLease:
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


def network_of(address: str | None) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        found = ipaddress.ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(found, ipaddress.IPv6Address):
        return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))
    return str(found)
