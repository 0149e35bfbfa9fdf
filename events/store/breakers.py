"""Circuit breakers, so that one slot or node that fails does not hold up work on the others."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import redis
import structlog
from redis.cluster import RedisCluster
from redis.exceptions import ClusterDownError, RedisClusterException

from events.store.connections import STORE_ERRORS
from events.store.replicas import NotReplicated
from events.store.scripts import Args, Call, Script

if TYPE_CHECKING:
    from events.store.redis_store import Store

T = TypeVar("T")

# These are about a whole node, and not about one slot or key.
NODE_ERRORS = (redis.ConnectionError, redis.TimeoutError, ClusterDownError, RedisClusterException)

_FAILED = object()
log = structlog.get_logger()


class _ScriptInPartition(NamedTuple):
    partition: int
    script: str


class Breakers:
    """Once a call has failed, it is made only in the background, until it works again."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._errors: dict[Hashable, BaseException] = {}
        self._retrying: set[Hashable] = set()

    def attempt(self, name: Hashable, call: Callable[[], T], otherwise: T) -> T:
        """Returns the result of a call, or `otherwise` if it fails or has been failing."""
        if name in self._errors:
            self._retry_in_background(name, call)
            return otherwise
        try:
            return call()
        except STORE_ERRORS as error:
            log.warning("cannot use a part of Redis", what=str(name), error=str(error))
            self._errors[name] = error
            return otherwise

    def run_in_partitions(
        self, script: Script, calls: Mapping[int, Call], *, probed: bool = False
    ) -> dict[int, Any]:
        """Runs a script once in each partition. Returns the replies of those in which it works.

        With `probed`, it runs only where Redis and any replicas have answered just before.
        Raises if the store is a single Redis, and that cannot be reached. A call may be run twice.
        """
        store = self._store
        if not any(_ScriptInPartition(p, script.name) in self._errors for p in calls):
            try:
                if probed:
                    self._probe_each_node([keys[0] for keys, _ in calls.values()])
                return dict(zip(calls, store.run_many(script, list(calls.values())), strict=True))
            except STORE_ERRORS as error:
                whole = isinstance(error, (*NODE_ERRORS, NotReplicated))
                if whole and not isinstance(store.redis, RedisCluster):
                    raise

        def run_one(keys: Sequence[str], args: Args) -> Any:
            if probed:
                store.confirmed("EXISTS", keys[0])
            return store.run(script, keys, args)

        def run(partition: int) -> Any:
            call = partial(run_one, *calls[partition])
            return self.attempt(_ScriptInPartition(partition, script.name), call, _FAILED)

        # All at once, so that a frozen node costs one timeout, however many partitions it has.
        with ThreadPoolExecutor(len(calls)) as threads:
            replies = dict(zip(calls, threads.map(run, calls), strict=True))
        return {partition: reply for partition, reply in replies.items() if reply is not _FAILED}

    def read_confirmed(
        self, script: Script, calls: Mapping[int, Call], is_news: Callable[[Any], object]
    ) -> dict[int, Any]:
        """Like `run_in_partitions`, but returns only news, and only what no failover can undo."""
        store, replies = self._store, self.run_in_partitions(script, calls)
        for partition in [p for p, reply in replies.items() if store.replicas and is_news(reply)]:
            again = partial(store.run, script, *calls[partition], confirmed=True)
            replies[partition] = self.attempt((script.name, partition, "replicas"), again, _FAILED)
        return {p: reply for p, reply in replies.items() if reply is not _FAILED and is_news(reply)}

    def _probe_each_node(self, keys: list[str]) -> None:
        client: Any = self._store.redis
        node_of = getattr(client, "get_node_from_key", None)
        for key in {node_of and node_of(key).name: key for key in keys}.values():
            self._store.confirmed("EXISTS", key)

    def any_failing(self) -> bool:
        return bool(self._errors)

    def failing(self, script: Script) -> dict[int, BaseException]:
        """Returns the partitions in which a script is failing, each with its latest error."""
        return {
            name.partition: error
            for name, error in list(self._errors.items())
            if isinstance(name, _ScriptInPartition) and name.script == script.name
        }

    def failing_partitions(self) -> set[int]:
        """Returns the partitions in which any script is failing."""
        names = list(self._errors)
        return {name.partition for name in names if isinstance(name, _ScriptInPartition)}

    def _retry_in_background(self, name: Hashable, call: Callable[[], object]) -> None:
        def retry() -> None:
            try:
                call()
                self._errors.pop(name, None)
            except STORE_ERRORS as error:
                self._errors[name] = error
            finally:
                self._retrying.discard(name)

        if name not in self._retrying:
            self._retrying.add(name)
            threading.Thread(target=retry, daemon=True).start()
