"""The one place that makes Redis clients."""

import random
import time
from functools import cache
from typing import Any

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.cluster import RedisCluster
from redis.exceptions import RedisClusterException
from redis.retry import Retry

from events.store.primary import FollowsPrimary, node_url, primary_of

# What a client can raise. Some of a cluster's errors are no RedisError.
STORE_ERRORS = (redis.RedisError, RedisClusterException)
_TIMEOUT_SECONDS = 3.0
_SPARE_CONNECTIONS = 32
_SPARE_SECONDS = 0.1


def _options() -> dict[str, Any]:
    """Returns the client options: RESP2, for one shape of reply, and no retry of a write."""
    return {
        "protocol": 2,
        "socket_timeout": _TIMEOUT_SECONDS,
        "socket_connect_timeout": 2.0,
        "retry": Retry(NoBackoff(), 0),
    }


def _pool(url: str) -> redis.BlockingConnectionPool:
    pool = redis.BlockingConnectionPool.from_url(
        node_url(url), max_connections=96, timeout=_TIMEOUT_SECONDS, **_options()
    )
    pool.connection_class = _following(pool.connection_class)
    pool.connection_kwargs["primary"] = primary_of(url, _options())
    return pool


@cache
def _following(kind: type) -> type:
    """Returns a class of connection (TCP, TLS or Unix socket) that follows a failover."""
    return type(kind.__name__, (FollowsPrimary, kind), {})


def connect(url: str, timeout: float | None = None) -> redis.Redis:
    """Returns a client of one node. `timeout` replaces the usual seconds to connect and to read."""
    pool = _pool(url)
    if timeout:
        pool.connection_kwargs.update(socket_timeout=timeout, socket_connect_timeout=timeout)
    return redis.Redis(connection_pool=pool)


def connect_to_store(url: str) -> Any:
    """Returns a client of the node, or of its whole cluster if it is part of one."""
    pool = _pool(url)
    pool.connection_kwargs["command_packer"] = _Packer
    node = _ConnectionReusingRedis(connection_pool=pool)
    if not node.info("cluster")["cluster_enabled"]:
        return node
    node.connection_pool.disconnect()
    return RedisCluster.from_url(url, max_connections=10_000, **_options())


def connect_like(client: Any, host: str, port: int) -> redis.Redis:
    """Returns a client of another node, with the credentials and TLS options of this one."""
    pool = client.connection_pool
    same = {
        name: value
        for name, value in pool.connection_kwargs.items()
        if name in ("username", "password") or name.startswith("ssl_")
    }
    tls = issubclass(pool.connection_class, redis.SSLConnection)
    return redis.Redis(host, port, ssl=tls, **same, **_options())


def primaries(client: Any) -> list[Any]:
    """Returns a client of each node that takes writes."""
    if isinstance(client, RedisCluster):
        return [client.get_redis_connection(node) for node in client.get_primaries()]  # type: ignore[no-untyped-call]
    return [client]


def listening_connection(client: Any) -> Any:
    """Returns a new connection for pub/sub. In a cluster, any node hears every message."""
    pool = random.choice(primaries(client)).connection_pool
    return pool.connection_class(**pool.connection_kwargs)


def is_outdated(client: Any, connection: Any) -> bool:
    """Whether a failover has left one of the client's connections on a former primary."""
    if isinstance(client, RedisCluster):
        node = client.get_node(connection.host, connection.port)  # type: ignore[no-untyped-call]
        return node is None or node.server_type != "primary"
    return bool(connection.is_outdated())


def address(url: str) -> str:
    """Returns the URL without its credentials and query, so that it can be logged."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"


class _Packer:
    """Lets hiredis encode a command's words, which redis-py's own packer first does in Python."""

    @staticmethod
    def pack(name: str, *args: Any) -> list[bytes]:
        # Only a few of redis-py's own commands have names of two words.
        words: Any = (*name.split(), *args)
        return [hiredis.pack_command(words)]


class _ConnectionReusingRedis(redis.Redis):
    """A client that reuses a just-used connection without returning it to the pool.

    One that has been idle for longer goes back through the pool, which checks that it is open.

    This replaces redis-py's command path, so setup.cfg caps its version. A GET over a Unix socket
    takes 15 µs of the client's CPU, against 55 µs with the stock client (redis-py 8.2, median of 9
    runs of 500).
    """

    def __init__(self, connection_pool: redis.ConnectionPool) -> None:
        super().__init__(connection_pool=connection_pool)
        self._spares: list[tuple[float, Any]] = []

    def execute_command(self, *args: Any, **options: Any) -> Any:
        connection = self._take()
        try:
            connection.send_packed_command(_Packer.pack(*args), check_health=False)
            return self.parse_response(connection, args[0], **options)  # type: ignore[no-untyped-call]
        finally:
            # Safe to reuse after an error: redis-py disconnects if a reply was left unread.
            if len(self._spares) < _SPARE_CONNECTIONS:
                self._spares.append((time.monotonic() + _SPARE_SECONDS, connection))
            else:
                self.connection_pool.release(connection)

    def _take(self) -> Any:
        try:
            while (spare := self._spares.pop())[0] < time.monotonic() or spare[1].is_outdated():
                self.connection_pool.release(spare[1])
        except IndexError:
            return self.connection_pool.get_connection()
        return spare[1]
