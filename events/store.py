"""The one place that makes Redis clients and names keys."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

FORMAT_VERSION = 1
MOST_PARTITIONS = 256
META = "store"
_MATCH_ID = re.compile(r"[0-9a-f]{26}")
_OLDEST_REDIS = (7, 0)

Args = Sequence[str | bytes | int]
Call = tuple[Sequence[str], Args]


class StoreError(Exception):
    """Redis cannot be used. The message is one line for an operator."""


def connect(url: str, timeout: float | None = 3.0) -> redis.Redis:
    """RESP2, for one shape of reply, and no silent resending of a write."""
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=timeout,
        protocol=2,
        socket_timeout=timeout,
        socket_connect_timeout=2.0,
        retry=Retry(NoBackoff(), 0),
    )
    return redis.Redis(connection_pool=pool)


def address(url: str) -> str:
    """A Redis URL with nothing secret in it."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Script:
    def __init__(self, package: str, name: str) -> None:
        self.source = files(package).joinpath(name).read_text(encoding="utf-8")
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


def partition_of(match_id: str) -> int:
    return int(match_id[:2], 16)


def partition_key(partition: int, name: str) -> str:
    """The braces put all of a partition's keys in one slot of a cluster."""
    return f"{name}:{{{partition}}}"


def match_key(match_id: str, name: str) -> str:
    return f"{partition_key(partition_of(match_id), name)}:{match_id}"


class Store:
    def __init__(self, url: str, partitions: int = 16) -> None:
        self.url = url
        self._wanted = partitions

    @cached_property
    def redis(self) -> Any:
        return connect(self.url)

    @cached_property
    def partitions(self) -> range:
        """Never fewer than the store has had, or old matches would drop out of sight."""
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
        try:
            return self.redis.evalsha(script.sha, len(keys), *keys, *args)
        except NoScriptError:
            return self.redis.eval(script.source, len(keys), *keys, *args)

    def run_many(self, script: Script, calls: Sequence[Call]) -> list[Any]:
        """In one round trip. The script must be safe to run twice."""
        pipeline = self.redis.pipeline(transaction=False)
        for keys, args in calls:
            pipeline.evalsha(script.sha, len(keys), *keys, *args)
        try:
            return list(pipeline.execute())
        except NoScriptError:
            return [self.run(script, keys, args) for keys, args in calls]

    def check(self) -> None:
        """Raises StoreError unless this release can use the Redis."""
        try:
            version = str(self.redis.info("server")["redis_version"])
            self.redis.hsetnx(META, "format", FORMAT_VERSION)
            stored = int(self.redis.hget(META, "format"))
        except ValueError as error:
            raise StoreError(
                "The Redis URL is not valid. It looks like redis://HOST:6379/0 or unix:///PATH."
            ) from error
        except redis.RedisError as error:
            raise StoreError(f"Cannot use Redis at {address(self.url)}: {error}") from error
        if tuple(map(int, version.split(".")[:2])) < _OLDEST_REDIS:
            raise StoreError(f"Redis at {address(self.url)} is {version}; 7.0 or later is needed.")
        if stored > FORMAT_VERSION:
            raise StoreError(
                f"The store has format {stored}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Hustings."
            )

    def warnings(self) -> list[str]:
        """Settings under which Redis could lose a confirmed move."""
        try:
            config = self.redis.config_get("appendonly", "appendfsync", "maxmemory-policy")
        except redis.ResponseError:
            return ["Redis refuses CONFIG GET, so its persistence and eviction are unchecked."]
        risks = {
            "appendonly": ("yes", "does not persist"),
            "appendfsync": ("always", "confirms moves before they are on disk"),
            "maxmemory-policy": ("noeviction", "may evict matches"),
        }
        return [
            f"Redis {risk}: set {name} to {safe}."
            for name, (safe, risk) in risks.items()
            if config.get(name) != safe
        ]
