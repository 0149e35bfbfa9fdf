"""Rating history: lists of items by ledger index, first in Redis and then in the archive.

An item follows from the ledger alone, so writing one again, in either place, changes nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from events.store import Store

_AT_ONCE = 1000
_DIGITS = 13
# Every index of the ledger is below this.
END = 10**_DIGITS - 1


class Item(NamedTuple):
    list_name: str
    ledger_index: int
    # JSON.
    body: str

    def member(self) -> str:
        """Returns its form in Redis's sorted set, which sorts by list and then by index."""
        return f"{_prefix(self.list_name, self.ledger_index)}|{self.body}"


def of_player(player: str, game: str) -> str:
    """Returns the name of the list of a player's `RatingChange`s in a game."""
    return f"{player}:{game}"


def of_match(match_id: str) -> str:
    """Returns the name of the list of the ways in which a match has been `Counted`."""
    return f"match:{match_id}"


class RatingHistory:
    def __init__(self, store: Store, key: str) -> None:
        self._store, self.key = store, key

    def read(self, name: str, indexes: range, limit: int, *, newest_first: bool) -> list[Item]:
        """Returns the first items of a list that are within `indexes`. Raises ArchiveError."""
        redis = self._store.redis
        low, high = (f"({_prefix(name, each)}" for each in (indexes.start, indexes.stop))
        # Redis is read first, so an item that moves meanwhile is found in the archive.
        if newest_first:
            members = redis.zrevrangebylex(self.key, high, low, 0, limit)
        else:
            members = redis.zrangebylex(self.key, low, high, 0, limit)
        items = list(map(_item, members))
        # A list's older items move first, so a full page of the newest needs no archive.
        enough = newest_first and len(items) == limit
        if not enough and (archive := self._store.archive_if_any()):
            rows = archive.rating_history.read(name, indexes, limit, newest_first=newest_first)
            items += [Item(*row) for row in rows]
        by_index = {item.ledger_index: item for item in items}
        return sorted(by_index.values(), reverse=newest_first)[:limit]

    def archive(self) -> None:
        """Moves what Redis has to the archive. Each step can be repeated."""
        redis = self._store.redis
        members: Sequence[bytes]
        while members := redis.zrange(self.key, 0, _AT_ONCE - 1):
            self._store.archive.rating_history.put(list(map(_item, members)))
            redis.zrem(self.key, *members)
            if len(members) < _AT_ONCE:
                return


def _prefix(name: str, index: int) -> str:
    return f"{name}|{index:0{_DIGITS}d}"


def _item(member: bytes) -> Item:
    name, index, body = member.decode().split("|", 2)
    return Item(name, int(index), body)
