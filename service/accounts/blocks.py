"""Whom each player has blocked."""

from events.store import Store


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
