"""Rates, daily budgets, quotas and the memory guard. docs/limits.md lists them all.

A *payer* is whoever a request is charged to: its account, or its address if it has no good token.
"""

import ipaddress
import secrets
import time
from collections.abc import Callable, Sized
from typing import Any, NamedTuple

from events.match.terms import DAY_SECONDS
from events.problem import Problem
from games.shapes import LARGEST_INTEGER
from projections.store import ProjectionStore
from service.http.counters import Allowance, Counters, Use, key_of
from service.http.request_counts import RequestCounts
from service.settings import Rate, Settings

# What a write is taken to store beyond its body: its event or record, and its place in indexes.
WRITE_OVERHEAD_BYTES = 1024
# More moves than one seat makes in an ordinary match.
MOVES_PER_MATCH = 250
# A stream that died with its process stops counting after this long.
_STREAM_LEASE_SECONDS = 90
_QUOTA_RETRY_SECONDS = 10
_MEMORY_THRESHOLD = 0.9
_WRONG_USER_CODES = Use("user-codes", Rate(50, 600), "wrong code", "from this address")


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
        self._settings, self._projections = settings, projections
        self._counters = Counters(counts, projections.store.breakers)
        self._requests = RequestCounts(self._counters)

    def quota(self, most: int) -> int:
        """Returns `most`, or a number too large to reach if limits are off."""
        return most if self.on else LARGEST_INTEGER

    def count_request(self, payer: str, token_id: str | None) -> Allowance | None:
        """Counts a request against its token and its account, or else against its address."""
        settings = self._settings
        if token_id is None:
            use = Use("requests", settings.address_rate, "request", "without a token")
            return self._requests.add(payer, use)
        # The token comes first, so that one that has run away does not lock its owner out.
        return self._requests.add(
            payer,
            Use(token_id, settings.token_rate, "request"),
            Use("requests", settings.account_rate, "request", "with all of your tokens"),
        )

    def count_sign_up(self, address: str) -> None:
        """Raises `rate-limited` if the address has signed up too often."""
        daily = Rate(self._settings.daily_sign_ups, DAY_SECONDS)
        self._require(
            address,
            Use("sign-ups", self._settings.sign_up_rate, "sign-up", "from this address"),
            Use("daily-sign-ups", daily, "sign-up", "from this address"),
        )

    def count_hash(self, payer: str) -> None:
        """Counts a password that is about to be hashed. Raises if that is one too many."""
        self._require_counted(payer, Use("hashes", self._settings.sign_in_rate, "password check"))

    def count_guess(self, target: str) -> None:
        """Counts a try at one password. Raises if too many have been wrong."""
        self._require_counted(target, self._guess(1))

    def refund_guess(self, target: str) -> None:
        """Takes back the count of a try that was right."""
        self._count(target, self._guess(-1))

    def count_grant(self, payer: str) -> None:
        """Raises `rate-limited` if the payer has started or allowed too many OAuth grants."""
        self._require(payer, Use("grants", self._settings.grant_rate, "grant"))

    def count_user_code(self, address: str) -> None:
        """Counts a try at a device's code. Raises if too many have been wrong."""
        self._require_counted(address, _WRONG_USER_CODES)

    def refund_user_code(self, address: str) -> None:
        """Takes back the count of a code that was right."""
        self._count(address, _WRONG_USER_CODES._replace(amount=-1))

    def polls_too_fast(self, device_code: str, interval: int) -> bool:
        """Counts a device's poll. One may come early, as networks delay some more than others."""
        allowance = self._count(device_code, Use("polls", Rate(2, interval), "poll"))
        return allowance is not None and allowance.remaining < 0

    def count_match(self, player: str) -> None:
        """Raises `rate-limited` if the player has too many live matches, or too many today."""
        most = self._settings.live_matches
        if self.on and self._projections.count_reachable(f"live:{player}") >= most:
            detail = f"A player has at most {most} live matches. Finish or cancel one first."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)
        self._require(player, self._one_match())

    def require_tournament_room(self, involving: Callable[[str], Sized], player: str) -> None:
        """Raises `rate-limited` if the player has too many tournaments, or matches today."""
        if self.on and len(involving(player)) >= (most := self._settings.tournaments):
            detail = f"A player directs or is in at most {most} tournaments that are not over."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)
        self._require(player, self._one_match())

    def count_pairing(self, player: str) -> None:
        """Counts a tournament's match among the day's. Refuses nothing."""
        self._count(player, self._one_match())

    def count_move(self, player: str, moves_made: int) -> None:
        """Counts a match again each time that a player has dragged it out. Refuses nothing."""
        if moves_made % MOVES_PER_MATCH == 0:
            self._count(player, self._one_match())

    def count_history(self, player: str, steps: int) -> None:
        """Counts a fork again for the moves that it has inherited. Refuses nothing."""
        if more := steps // MOVES_PER_MATCH:
            self._count(player, self._one_match()._replace(amount=more))

    def count_analysis(self, player: str) -> int:
        """Returns how many analyses the player has asked for today. Raises if that is too many."""
        daily = Rate(self._settings.daily_analyses, DAY_SECONDS)
        if not (allowance := self._count(player, Use("analyses", daily, "match", "analysed"))):
            return 0
        allowance.require()
        return allowance.limit - allowance.remaining

    def require_memory(self) -> None:
        """Raises `unavailable` if Redis is nearly full, to leave room for running matches."""
        if self._projections.store.fullness(self._settings.memory_mb << 20) > _MEMORY_THRESHOLD:
            detail = "The store is nearly full, so it takes only what running matches need."
            raise Problem("unavailable", detail, retry_after=60)

    def require_storage(self, payer: str) -> None:
        """Raises a Problem if Redis is nearly full, or the payer has stored too much today."""
        self.require_memory()
        self._require(payer, self._stored(0))

    def count_stored(self, payer: str, size: int) -> None:
        """Charges a write of so many bytes to the payer's daily budget."""
        self._count(payer, self._stored(size + WRITE_OVERHEAD_BYTES))

    def may_store(self, payer: str, size: int) -> bool:
        """Charges a write that can be left out, or returns False if it should be."""
        try:
            self.require_storage(payer)
        except Problem:
            return False
        self.count_stored(payer, size)
        return True

    def lease_stream(self, payer: str) -> StreamLease:
        """Counts one more open stream. Raises `rate-limited` if the payer has too many."""
        if not self.on:
            return StreamLease()
        key, name, renewed = key_of("streams", payer), secrets.token_hex(8), time.time()

        def enter(client: Any) -> Any:
            pipeline = client.pipeline(transaction=False)
            pipeline.zremrangebyscore(key, "-inf", renewed - _STREAM_LEASE_SECONDS)
            pipeline.zadd(key, {name: renewed}).expire(key, _STREAM_LEASE_SECONDS)
            return pipeline.zcard(key).execute()[-1]

        def renew() -> None:
            nonlocal renewed
            if (now := time.time()) - renewed > _STREAM_LEASE_SECONDS * 2 / 3:
                renewed = now
                self._counters.attempt(enter)

        def release() -> None:
            self._counters.attempt(lambda client: client.zrem(key, name))

        if (self._counters.attempt(enter) or 0) > (most := self._settings.open_streams):
            release()
            detail = f"At most {most} streams may be open. /v1/me/stream covers all your matches."
            raise Problem("rate-limited", detail, retry_after=_QUOTA_RETRY_SECONDS)
        return StreamLease(renew, release)

    def _one_match(self) -> Use:
        daily = Rate(self._settings.daily_matches, DAY_SECONDS)
        return Use("matches", daily, "match", "created or joined")

    def _guess(self, amount: int) -> Use:
        return Use("guesses", self._settings.wrong_password_rate, "wrong password", "", amount)

    def _stored(self, size: int) -> Use:
        daily = Rate(self._settings.daily_kb << 10, DAY_SECONDS)
        return Use("bytes", daily, "byte", "stored outside play", size)

    def _count(self, payer: str, *uses: Use) -> Allowance | None:
        return self._counters.add(payer, *uses) if self.on else None

    def _require(self, payer: str, *uses: Use) -> None:
        if allowance := self._count(payer, *uses):
            allowance.require()

    def _require_counted(self, payer: str, *uses: Use) -> None:
        """Like `_require`, for a limit that protects a secret: what is not counted is refused."""
        if allowance := self._count(payer, *uses):
            allowance.require()
        elif self.on:
            detail = "Tries cannot be counted just now, so none is taken. Try again shortly."
            raise Problem("unavailable", detail, retry_after=_QUOTA_RETRY_SECONDS)


def network_of(address: str | None) -> str:
    """Returns what an address is limited as: itself, or for IPv6 its /64 (one subscriber)."""
    try:
        found = ipaddress.ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(found, ipaddress.IPv6Address):
        return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))
    return str(found)
