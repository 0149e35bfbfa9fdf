"""Keeps a pool's connections on the primary, when another node takes over as that."""

import threading
import time
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import redis
from redis.sentinel import MasterNotFoundError, Sentinel

SENTINEL_SCHEMES = ("redis+sentinel://", "rediss+sentinel://")
_SENTINEL_PORT = 26379
_SENTINEL_TIMEOUT_SECONDS = 0.5
_ASK_EVERY_SECONDS = 0.5


class Primary:
    """A primary at a fixed address, behind which a proxy or DNS may put another node."""

    # Goes up whenever the connections made so far may lead to the wrong node.
    generation = 0

    def locate(self, connection: Any) -> None:
        """Gives a connection the address to connect to."""

    def watch(self) -> None:
        """Looks out for a failover. It returns at once."""


class SentinelPrimary(Primary):
    """The primary that the Sentinels name. While none of them answers, the last one stands."""

    def __init__(self, sentinels: Sentinel, name: str) -> None:
        self._sentinels, self._name = sentinels, name
        self._address: tuple[str, int] | None = None
        self._next_ask = 0.0

    def locate(self, connection: Any) -> None:
        connection.host, connection.port = self._address or self._ask()

    def watch(self) -> None:
        # A primary that has been replaced may still answer, so errors alone would not tell.
        if self._address and time.monotonic() >= self._next_ask:
            self._next_ask = float("inf")
            threading.Thread(target=self._ask_quietly, daemon=True).start()

    def _ask_quietly(self) -> None:
        with suppress(redis.RedisError):
            self._ask()

    def _ask(self) -> tuple[str, int]:
        try:
            address: tuple[str, int] = self._sentinels.discover_master(self._name)
        except MasterNotFoundError as error:
            raise redis.ConnectionError(
                f"No Sentinel names a working primary for `{self._name}`. Check that name, the "
                "Sentinels' addresses and `sentinel_password`."
            ) from error
        finally:
            self._next_ask = time.monotonic() + _ASK_EVERY_SECONDS
        known, self._address = self._address, address
        if known not in (None, address):
            self.generation += 1
        return address


class FollowsPrimary(redis.connection.AbstractConnection):
    """A mixin for a connection, which connects again after a failover when it is next taken."""

    def __init__(self, *, primary: Primary, **options: Any) -> None:
        self._primary, self._generation = primary, primary.generation
        super().__init__(**options)

    def is_outdated(self) -> bool:
        self._primary.watch()
        return self._generation != self._primary.generation

    def connect(self) -> None:
        if self.is_outdated():
            self.disconnect()  # type: ignore[no-untyped-call]
        super().connect()  # type: ignore[no-untyped-call]

    def _connect(self) -> Any:
        self._generation = self._primary.generation
        self._primary.locate(self)
        return super()._connect()  # type: ignore[no-untyped-call, safe-super]

    def read_response(self, *args: Any, **options: Any) -> Any:
        try:
            return super().read_response(*args, **options)
        except redis.ReadOnlyError:
            if self._generation == self._primary.generation:
                self._primary.generation += 1
            raise


def node_url(url: str) -> str:
    """Returns a Sentinel URL as a plain one with the primary's options. Others are unchanged."""
    return _split(url)[0] if url.startswith(SENTINEL_SCHEMES) else url


def primary_of(url: str, options: dict[str, Any]) -> Primary:
    """Returns the primary that a URL names. Raises ValueError if the URL is not valid."""
    if not url.startswith(SENTINEL_SCHEMES):
        return Primary()
    plain, addresses, name, credentials = _split(url)
    tls = {k: v for k, v in redis.connection.parse_url(plain).items() if k.startswith("ssl_")}  # type: ignore[no-untyped-call]
    timeouts = dict.fromkeys(
        ("socket_timeout", "socket_connect_timeout"), _SENTINEL_TIMEOUT_SECONDS
    )
    options = options | timeouts | credentials | tls | {"ssl": url.startswith("rediss")}
    return SentinelPrimary(Sentinel(addresses, sentinel_kwargs=options), name)


def _split(url: str) -> tuple[str, list[tuple[str, int]], str, dict[str, str]]:
    """Returns a plain URL, the Sentinels' addresses, the primary's name and their credentials."""
    scheme, _, rest = url.partition("+sentinel://")
    rest, _, query = rest.partition("?")
    netloc, _, path = rest.partition("/")
    login, at, hosts = netloc.rpartition("@")
    name, _, database = path.partition("/")
    places = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not (name and all(each.hostname for each in places) and (database or "0").isdecimal()):
        raise ValueError("a Sentinel URL looks like redis+sentinel://HOST:PORT,HOST:PORT/NAME")
    addresses = [(str(each.hostname), each.port or _SENTINEL_PORT) for each in places]
    options = dict(parse_qsl(query))
    credentials = {
        word: options.pop(f"sentinel_{word}")
        for word in ("username", "password")
        if f"sentinel_{word}" in options
    }
    plain = f"{scheme}://{login}{at}primary.invalid/{database}?{urlencode(options)}"
    return plain, addresses, unquote(name), credentials
