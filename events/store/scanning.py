"""Lists every key of the store, or fails.

SCAN promises only the keys that stay in one Redis process from its first call to its last. So each
scan is followed by a check that no node has restarted or been replaced, and that no key has moved.
"""

from collections.abc import Iterator
from typing import Any

from redis.cluster import RedisCluster

from events.store.connections import primaries
from events.store.redis_store import META, Store, StoreError

_SLOTS = 16384
_KEYS_AT_ONCE = 1000


class KeyScanner:
    """Raises StoreError if the layout of the store changes at any time after it is made."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._nodes = primaries(store.redis)
        self._at_first = self._layout()

    def batches(self) -> Iterator[list[bytes]]:
        """Yields each key that exists throughout, at least once."""
        for node in self._nodes:
            cursor = None
            while cursor != 0:
                cursor, keys = node.scan(cursor or 0, count=_KEYS_AT_ONCE)
                yield keys
        if self._layout() != self._at_first:
            raise _unsettled()

    def _layout(self) -> list[object]:
        layout = [self._store.redis.hget(META, "partitions")]
        for node in self._nodes:
            layout += [node.info("server")["run_id"], node.info("replication")["role"]]
        if isinstance(self._store.redis, RedisCluster):
            shares = [_share_of_cluster(node) for node in self._nodes]
            if sum(slots for slots, _ in shares) != _SLOTS:
                raise _unsettled()
            layout += shares
        return layout


def _share_of_cluster(node: Any) -> tuple[int, object]:
    """Returns how many slots a node has, and what would show that any had left and come back."""
    lines = node.execute_command("CLUSTER", "NODES").decode().splitlines()
    [own] = [words for words in map(str.split, lines) if "myself" in words[2].split(",")]
    epoch, ranges = own[6], own[8:]
    # A slot on its way in or out is listed in brackets.
    if any(each.startswith("[") for each in ranges):
        raise _unsettled()
    ends = [each.split("-") for each in ranges]
    migrations = node.info("commandstats").get("cmdstat_migrate", {}).get("calls")
    return sum(int(each[-1]) - int(each[0]) + 1 for each in ends), (epoch, ranges, migrations)


def _unsettled() -> StoreError:
    return StoreError(
        "Redis moved a slot, restarted or failed over, or the partitions were raised, so keys "
        "could be missed. Nothing has been written. Try again once that is over."
    )
