"""The Redis that holds everything: its client, its partitions and its start-up checks."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from redis.exceptions import NoScriptError

from events.operations.metrics import MetricsBuffer
from events.store.archive.errors import ArchiveError
from events.store.breakers import Breakers
from events.store.checks import (
    ARCHIVED,
    META,
    RESTORING,
    STORE_FORMAT,
    StoreError,
    check_store,
    durability_warnings,
)
from events.store.connections import connect_to_store, primaries
from events.store.replicas import replica_warnings, run_and_wait
from events.store.scripts import Args, Call, Script
from events.store.time_source import StoreClock, TimeSource

if TYPE_CHECKING:
    from events.store.archive.streams import Archive

__all__ = ["META", "RESTORING", "STORE_FORMAT", "Store", "StoreError"]

_MATCH_ID = re.compile(r"[0-9a-f]{26}")


class Store:
    """One process's access to Redis. It connects on first use."""

    def __init__(
        self,
        url: str,
        partitions: int = 16,
        clock: TimeSource | None = None,
        replicas: int = 0,
        archive_url: str = "",
    ) -> None:
        self.url, self.archive_url = url, archive_url
        # How many replicas of a primary must have a write before it is confirmed.
        self.replicas = replicas
        self.clock: TimeSource = clock or StoreClock(self)
        self.breakers = Breakers(self)
        self.metrics = MetricsBuffer()
        # Called between the pages of a long read. A web process lets other requests go first there.
        self.between_pages: Callable[[], object] = lambda: None
        self._wanted = partitions

    @cached_property
    def redis(self) -> Any:
        return connect_to_store(self.url)

    @cached_property
    def archive(self) -> "Archive":
        """The archive at `archive_url`, which must be set."""
        from events.store.archive.streams import Archive

        return Archive(self, self.archive_url)

    def archive_if_any(self) -> "Archive | None":
        """Returns the store's archive. Raises if it has one that this process was not given."""
        if self.archive_url:
            return self.archive
        if self.redis.hexists(META, ARCHIVED):
            raise ArchiveError("This store has an archive. Set HUSTINGS_ARCHIVE_URL to it.")
        return None

    @cached_property
    def partitions(self) -> range:
        """The partitions in use. Their number never falls, as that would hide old matches."""
        had = int(self.redis.hget(META, "partitions") or 0)
        if had < self._wanted:
            self.redis.hset(META, "partitions", self._wanted)
        return range(max(had, self._wanted))

    def new_match_id(self) -> str:
        """Returns a new id, in a partition that is not known to be failing if there is one."""
        failing = self.breakers.failing_partitions()
        usable = [each for each in self.partitions if each not in failing] or self.partitions
        return f"{secrets.choice(usable):02x}{secrets.token_hex(12)}"

    @staticmethod
    def is_match_id(text: str) -> bool:
        return _MATCH_ID.fullmatch(text) is not None

    def run(
        self, script: Script, keys: Sequence[str], args: Args = (), *, confirmed: bool = False
    ) -> Any:
        """Runs a script, and returns its reply. For `confirmed`, see the method of that name."""
        words = self._script_words(keys, args)
        send = partial(self._confirmed, keys[0]) if confirmed else self.redis.execute_command
        try:
            return send("EVALSHA", script.sha, *words)
        except NoScriptError:
            return send("EVAL", script.source, *words)

    def confirmed(self, command: str, key: str, *args: str | bytes | int) -> Any:
        """Runs a command, and returns its reply once no failover can undo what it wrote or read.

        Raises NotReplicated, a Redis error, if the replicas do not have that in time.
        """
        return self._confirmed(key, command, key, *args)

    def confirm(self, key: str) -> None:
        """Waits until the replicas have all that the key's primary has now.

        This proves nothing of an earlier command, which may have gone to an earlier primary.
        """
        if self.replicas:
            self.confirmed("EXISTS", key)

    def _confirmed(self, key: str, *command: str | bytes | int) -> Any:
        if not self.replicas:
            return self.redis.execute_command(*command)
        return run_and_wait(self.redis, self.replicas, key, command)

    def run_many(self, script: Script, calls: Sequence[Call]) -> list[Any]:
        """Runs a script many times in one round trip. A call may be run twice."""
        pipeline = self.redis.pipeline(transaction=False)
        for keys, args in calls:
            pipeline.execute_command("EVALSHA", script.sha, *self._script_words(keys, args))
        try:
            return list(pipeline.execute())
        except NoScriptError:
            return [self.run(script, keys, args) for keys, args in calls]

    def _script_words(self, keys: Sequence[str], args: Args) -> Args:
        return (len(keys), *keys, *args, self.clock.script_time())

    def check(self, *, restoring: bool = False) -> None:
        """Raises StoreError unless this release can use the Redis."""
        check_store(self, restoring=restoring)

    def fullness(self, limit: int = 0) -> float:
        """Returns the fullest node's share of `maxmemory`, or of `limit` bytes if that is less."""
        shares = [0.0]
        for node in primaries(self.redis):
            read, name = partial(node.info, "memory"), f"memory of {_address_of(node)}"
            # A cluster's node that is down must not stop writes to the others.
            if memory := read() if node is self.redis else self.breakers.attempt(name, read, None):
                limits = filter(None, (limit, memory["maxmemory"]))
                shares += [memory["used_memory"] / most for most in limits]
        return max(shares)

    def warnings(self) -> list[str]:
        """Returns the settings under which Redis could lose a confirmed move."""
        return durability_warnings(self) + replica_warnings(self.redis, self.replicas)


def _address_of(node: Any) -> str:
    options = node.connection_pool.connection_kwargs
    return f"{options.get('host')}:{options.get('port')}"
