"""All that is projected, for comparing one generation with another."""

from projections.store import ProjectionStore


def contents(store):
    """By key, without the generation's prefix."""
    redis, prefix = store.redis, ProjectionStore(store).prefix.encode()
    read = {b"hash": redis.hgetall, b"string": redis.get, b"zset": lambda k: redis.zrange(k, 0, -1)}
    keys = redis.scan_iter(prefix + b"*", count=1000)
    return {key.removeprefix(prefix): read[redis.type(key)](key) for key in keys}
