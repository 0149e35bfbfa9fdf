"""Whom each player has blocked."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from events.store import Store

Said = TypeVar("Said", bound=Mapping[str, Any])


class Blocks:
    """A player's blocks are one sorted set of ids, by when each was added."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def has_blocked(self, blocker: str, other: str) -> bool:
        return self._store.redis.zscore(_key(blocker), other) is not None

    def of(self, blocker: str) -> dict[str, int]:
        """Returns when each player was blocked, by id and oldest first."""
        stored = self._store.redis.zrange(_key(blocker), 0, -1, withscores=True)
        return {other.decode(): int(at) for other, at in stored}

    def heard_by(self, reader: str | None, messages: Sequence[Said]) -> list[Said]:
        """Returns the messages whose authors the reader has not blocked."""
        authors = {message["player"] for message in messages}
        blocked = {author for author in authors if reader and self.has_blocked(reader, author)}
        return [message for message in messages if message["player"] not in blocked]

    def count(self, blocker: str) -> int:
        return int(self._store.redis.zcard(_key(blocker)))

    def add(self, blocker: str, other: str) -> None:
        self._store.confirmed("ZADD", _key(blocker), "NX", self._store.clock.now(), other)

    def remove(self, blocker: str, other: str) -> None:
        self._store.confirmed("ZREM", _key(blocker), other)

    def remove_all(self, blocker: str) -> None:
        self._store.confirmed("DEL", _key(blocker))


def _key(blocker: str) -> str:
    return f"blocks:{{{blocker}}}"
