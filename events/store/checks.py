"""The start-up checks: whether this release can use a Redis, and whether it could lose a move."""

from typing import TYPE_CHECKING

import redis

from events.store.connections import STORE_ERRORS, address, connect, primaries

if TYPE_CHECKING:
    from events.store.redis_store import Store

# Format 2 adds the outbox, and keeps each new event's hash beside it.
STORE_FORMAT = 2
META, RESTORING = "store", "restoring"
# The field of META that is set once the store has an archive.
ARCHIVED = "archived"
# The field of META that is set once every name has its look-alike forms stored.
NAMES_PROTECTED = "names_protected"
_OLDEST_REDIS = (7, 0)
# Each setting's safe value, and what Redis does with another.
_RISKS = {
    "appendonly": ("yes", "does not persist"),
    "appendfsync": ("always", "confirms moves before they are on disk"),
    "no-appendfsync-on-rewrite": ("no", "skips the sync to disk while it rewrites its files"),
    "maxmemory-policy": ("noeviction", "may evict matches"),
}


class StoreError(Exception):
    """Redis cannot be used. The message is one line for an operator."""


def check_store(store: "Store", *, restoring: bool = False) -> None:
    """Raises StoreError unless this release can use the Redis."""
    try:
        refuse_sentinel(store.url)
        version = str(primaries(store.redis)[0].info("server")["redis_version"])
        # Read first, so that the service can start on a Redis that takes no writes just now.
        meta = store.redis.hgetall(META)
        if b"format" not in meta:
            store.redis.hsetnx(META, "format", STORE_FORMAT)
        stored = int(meta.get(b"format", STORE_FORMAT))
    except ValueError as error:
        raise StoreError(
            "The Redis URL is not valid. It looks like redis://HOST:6379/0, unix:///PATH or "
            "redis+sentinel://HOST:26379,HOST:26379/NAME."
        ) from error
    except STORE_ERRORS as error:
        raise StoreError(f"Cannot use Redis at {address(store.url)}: {error}") from error
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_REDIS:
        raise StoreError(f"Redis at {address(store.url)} is {version}; 7.0 or later is needed.")
    if stored > STORE_FORMAT:
        raise StoreError(
            f"The store has format {stored}, and this release reads up to {STORE_FORMAT}. "
            "Upgrade Hustings."
        )
    if RESTORING.encode() in meta and not restoring:
        raise StoreError("A restore into this store has not finished. Run it again.")


def refuse_sentinel(url: str) -> None:
    """Raises StoreError if a plain URL leads to a Sentinel, which holds no data."""
    node = connect(url)
    try:
        server = node.info("server")
        is_sentinel = "sentinel" in (server.get("redis_mode"), server.get("server_mode"))
    except redis.ResponseError as error:
        # With a database number in the URL, the connection fails before INFO is sent.
        if not (is_sentinel := "unknown command 'select'" in str(error).lower()):
            raise
    finally:
        node.connection_pool.disconnect()
    if is_sentinel:
        raise StoreError(
            f"{address(url)} is a Sentinel. Write it as redis+sentinel://HOST:PORT,HOST:PORT/NAME, "
            "with every Sentinel's address and the name of the primary."
        )


def durability_warnings(store: "Store") -> list[str]:
    """Returns the settings under which Redis could lose a confirmed move."""
    try:
        configs = [node.config_get(*_RISKS) for node in primaries(store.redis)]
    except redis.ResponseError:
        return ["Redis refuses CONFIG GET, so its persistence and eviction are unchecked."]
    return [
        f"Redis {risk}: set {name} to {safe}."
        for name, (safe, risk) in _RISKS.items()
        if any(config.get(name) != safe for config in configs)
    ]
