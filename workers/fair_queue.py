"""A queue of matches in which accounts take turns."""

import itertools

from cachetools import LRUCache

_MOST_TURNS_YIELDED = 50


class FairQueue:
    """Gives out a match of the account that has gone longest without one, oldest match first.

    An account with many matches waiting lets those with few go first, for so many turns at most.
    """

    def __init__(self) -> None:
        # Each account's matches, with the time of their latest lease.
        self._waiting: dict[str, dict[str, int]] = {}
        self._last_turn: LRUCache[str, int] = LRUCache(10_000)
        self._turns = itertools.count(1)

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def accounts(self) -> int:
        """How many accounts have a match waiting."""
        return len(self._waiting)

    def add(self, account: str, match_id: str, leased_at: int) -> None:
        """Adds a match. One that is already waiting keeps its place."""
        self._waiting.setdefault(account, {})[match_id] = leased_at

    def pop(self) -> tuple[str, int]:
        """Removes and returns the next match, with the time of its lease."""
        account = min(self._waiting, key=self._place)
        self._last_turn[account] = next(self._turns)
        matches = self._waiting[account]
        match_id = next(iter(matches))
        leased_at = matches.pop(match_id)
        if not matches:
            del self._waiting[account]
        return match_id, leased_at

    def _place(self, account: str) -> int:
        yielded = min(len(self._waiting[account]), _MOST_TURNS_YIELDED)
        return self._last_turn.get(account, 0) + yielded
