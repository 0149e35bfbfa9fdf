"""Counts uses in fixed windows of time, over all web processes."""

import hashlib
import math
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import redis

from events.problem import Problem
from events.store.breakers import Breakers
from events.store.scripts import Script
from service.settings import Rate

_COUNT = Script("service.http", "counters.lua")


class Use(NamedTuple):
    """An amount to add to one of a payer's counters. `unit` and `scope` say what that counts."""

    counter: str
    rate: Rate
    unit: str
    scope: str = ""
    amount: int = 1


class Allowance(NamedTuple):
    """What is left of a rate limit in its current window."""

    limit: int
    remaining: int
    reset_seconds: int
    use: Use

    def require(self) -> None:
        """Raises `rate-limited` if the limit is exceeded."""
        if self.remaining < 0:
            allowed = f"{_counted(self.limit, self.use.unit)} {self.use.scope}".rstrip()
            window = _counted(self.use.rate.seconds, "second")
            detail = (
                f"Rate limit exceeded: {allowed} in {window}. "
                f"Try again in {_counted(self.reset_seconds, 'second')}."
            )
            raise Problem("rate-limited", detail, retry_after=self.reset_seconds)


class Counters:
    """While their Redis cannot be used nothing is counted, and nothing waits for it."""

    def __init__(self, connect: Callable[[], Any], breakers: Breakers) -> None:
        self._connect, self._breakers = connect, breakers

    @cached_property
    def _redis(self) -> Any:
        return self._connect()

    def add(self, payer: str, *uses: Use) -> Allowance | None:
        """Counts uses in one round trip, and stops at the first that exceeds its rate.

        Returns the allowance with the least left, or None if nothing could be counted.
        """
        now, prefix = time.time(), key_of("rate", payer)
        keys = [f"{prefix}:{use.counter}:{now // use.rate.seconds:.0f}" for use in uses]
        args = [each for use in uses for each in (use.amount, use.rate.most, use.rate.seconds + 1)]
        found = self.attempt(partial(_run, [len(keys), *keys, *args, int(1000 * now)]))
        if found is None:
            return None
        use, remaining = uses[found[0]], found[1]
        reset_seconds = math.ceil(use.rate.seconds - now % use.rate.seconds)
        return Allowance(use.rate.most, remaining, reset_seconds, use)

    def attempt(self, call: Callable[[Any], Any]) -> Any:
        """Gives a function the counters' Redis. Returns its result, or None if that Redis fails."""
        return self._breakers.attempt("counters", lambda: call(self._redis), None)


def key_of(kind: str, payer: str) -> str:
    """Returns a key whose hash tag keeps all of one payer's counters in one slot."""
    return f"proj:{kind}:{{{hashlib.sha256(payer.encode()).hexdigest()[:24]}}}"


def _run(words: list[str | int], client: Any) -> Any:
    try:
        return client.execute_command("EVALSHA", _COUNT.sha, *words)
    except redis.exceptions.NoScriptError:
        return client.execute_command("EVAL", _COUNT.source, *words)


def _counted(number: int, unit: str) -> str:
    plural = "es" if unit.endswith("ch") else "s"
    return f"{number:,} {unit}{'' if number == 1 else plural}"
