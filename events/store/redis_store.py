"""The Redis that holds everything: its client, its partitions and its start-up checks."""

import re
import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from redis.exceptions import NoScriptError

from events.operations.metrics import MetricsBuffer
from events.store.breakers import Breakers
from events.store.checks import (
    META,
    RESTORING,
    STORE_FORMAT,
    StoreError,
    check_store,
    durability_warnings,
)
from events.store.connections import connect_to_store, primaries
from events.store.scripts import Args, Call, Script
from events.store.time_source import StoreClock, TimeSource

__all__ = ["META", "RESTORING", "STORE_FORMAT", "Store", "StoreError"]

_MATCH_ID = re.compile(r"[0-9a-f]{26}")


class Store:
    """One process's access to Redis. It connects on first use."""

    def __init__(self, url: str, partitions: int = 16, clock: TimeSource | None = None) -> None:
        self.url = url
        self.clock: TimeSource = clock or StoreClock(self)
        self.breakers = Breakers(self)
        self.metrics = MetricsBuffer()
        self._wanted = partitions

    @cached_property
    def redis(self) -> Any:
        return connect_to_store(self.url)

    @cached_property
    def partitions(self) -> range:
        """The partitions in use. Their number never falls, as that would hide old matches."""
        had = int(self.redis.hget(META, "partitions") or 0)
        if had < self._wanted:
            self.redis.hset(META, "partitions", self._wanted)
        return range(max(had, self._wanted))

    def new_match_id(self) -> str:
        return f"{secrets.choice(self.partitions):02x}{secrets.token_hex(12)}"

    @staticmethod
    def is_match_id(text: str) -> bool:
        return _MATCH_ID.fullmatch(text) is not None

    def run(self, script: Script, keys: Sequence[str], args: Args = ()) -> Any:
        """Runs a script, and returns its reply."""
        words = self._script_words(keys, args)
        try:
            return self.redis.execute_command("EVALSHA", script.sha, *words)
        except NoScriptError:
            return self.redis.eval(script.source, *words)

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
            memory = node.info("memory")
            shares += [
                memory["used_memory"] / most for most in (limit, memory["maxmemory"]) if most
            ]
        return max(shares)

    def warnings(self) -> list[str]:
        """Returns the settings under which Redis could lose a confirmed move."""
        return durability_warnings(self)
