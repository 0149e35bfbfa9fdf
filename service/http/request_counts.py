"""Counts requests in batches, so that most need no round trip to Redis for their rate limit."""

import math
import time
from dataclasses import dataclass

from service.http.counters import Allowance, Counters, Use

# A batch is this part of a limit. Each other web process can let one batch too many through.
_BATCHES_PER_LIMIT = 100
_MOST_PAYERS = 20_000


@dataclass(slots=True)
class _Batch:
    """What this process knows of one payer's requests in the current window."""

    uses: tuple[Use, ...]
    size: int
    window_ends: float
    # The tightest limit, as Redis last gave it.
    known: Allowance
    unsent: int = 0


class RequestCounts:
    """Once a payer is known to have used half of a limit, each of its requests is sent at once."""

    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._batches: dict[str, _Batch] = {}

    def add(self, payer: str, *uses: Use) -> Allowance | None:
        """Counts one request. Returns what `Counters.add` does."""
        now, batch = time.time(), self._batches.get(payer)
        if batch is None or now >= batch.window_ends:
            batch = self._begin(payer, uses, now)
        # Only one token of an account is batched, or many could each hold back a batch.
        if batch.uses != uses:
            return self._counters.add(payer, *uses)
        batch.unsent += 1
        limit, remaining, _, use = batch.known
        if batch.unsent < batch.size and remaining - batch.unsent > limit / 2:
            reset_seconds = math.ceil(batch.window_ends - now)
            return Allowance(limit, remaining - batch.unsent, reset_seconds, use)
        amount, batch.unsent = batch.unsent, 0
        allowance = self._counters.add(payer, *(each._replace(amount=amount) for each in uses))
        batch.known = allowance or batch.known
        return allowance

    def _begin(self, payer: str, uses: tuple[Use, ...], now: float) -> _Batch:
        if len(self._batches) >= _MOST_PAYERS:
            self._batches = {}
        tightest = min(uses, key=lambda use: use.rate.most)
        most, seconds = tightest.rate
        # What is unsent when a window ends is dropped, which would cheat a longer window.
        same_window = all(use.rate.seconds == seconds for use in uses)
        size = most // _BATCHES_PER_LIMIT if same_window else 1
        unused = Allowance(most, most, seconds, tightest)
        batch = self._batches[payer] = _Batch(uses, size, now - now % seconds + seconds, unused)
        return batch
