"""Wakes waiting streams and long polls, through one Redis subscription for each process."""

import contextlib
import threading
import time
from collections.abc import Iterator
from typing import Any

import redis

from events.store import Store
from events.store.connections import STORE_ERRORS, is_outdated, listening_connection

_CLEANUP_SECONDS = 5.0
_RECONNECT_SECONDS = 0.25

# The hint given when a subscription begins: messages may have been missed, so check everything.
ANYTHING = b""


class Flag(threading.Event):
    """An event that also collects the messages that set it, as hints of what has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._hints: set[bytes] = set()

    def hint(self, message: bytes) -> None:
        self._hints.add(message)
        self.set()

    def take(self) -> set[bytes]:
        """Clears the flag, and returns the hints collected since the last call."""
        self.clear()
        return {self._hints.pop() for _ in range(len(self._hints))}


class Wakeups:
    """Sets flags when their channels get a message. Messages can be lost, so waiters also poll."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._flags: dict[bytes, set[Flag]] = {}
        self._connection: Any = None
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def watching(self, *channels: str) -> Iterator[Flag]:
        """Yields a flag that each message on these channels sets.

        It is also set when a new subscription is confirmed, so that no earlier change is missed.
        """
        flag, names = Flag(), [channel.encode() for channel in channels]
        with self._lock:
            new = [name for name in names if name not in self._flags]
            for name in names:
                self._flags.setdefault(name, set()).add(flag)
            self._send("SUBSCRIBE", new)
        try:
            yield flag
        finally:
            for name in names:
                self._flags[name].discard(flag)

    def listen(self, stop: threading.Event) -> None:
        """Relays messages to flags until `stop` is set, reconnecting after any error."""
        while not stop.is_set():
            with contextlib.suppress(*STORE_ERRORS, OSError, ValueError):
                connection = listening_connection(self._store.redis)
                try:
                    self._relay(connection, stop)
                finally:
                    with self._lock:
                        self._connection = None
                    connection.disconnect()
            stop.wait(_RECONNECT_SECONDS)
        for flags in list(self._flags.values()):
            for flag in tuple(flags):
                flag.set()

    def _relay(self, connection: Any, stop: threading.Event) -> None:
        connection.connect()
        with self._lock:
            self._connection = connection
            self._send("SUBSCRIBE", list(self._flags))
        heard = cleaned = time.monotonic()
        while self._connection and not stop.is_set() and cleaned - heard < 2 * _CLEANUP_SECONDS:
            if is_outdated(self._store.redis, connection):
                return
            if connection.can_read(timeout=1):
                reply, heard = connection.read_response(), time.monotonic()
                if isinstance(reply, list):
                    for flag in tuple(self._flags.get(reply[1], ())):
                        flag.hint(reply[2] if reply[0] == b"message" else ANYTHING)
            if time.monotonic() - cleaned > _CLEANUP_SECONDS:
                self._clean_up()
                cleaned = time.monotonic()

    def _clean_up(self) -> None:
        """Drops unwatched channels and pings Redis. They wait till now, as pollers soon return."""
        with self._lock:
            idle = [name for name, flags in self._flags.items() if not flags]
            for name in idle:
                del self._flags[name]
            self._send("UNSUBSCRIBE", idle)
            self._send("PING", [b"alive"])

    def _send(self, command: str, names: list[bytes]) -> None:
        if names and self._connection is not None:
            try:
                self._connection.send_command(command, *names, check_health=False)
            except redis.RedisError:
                self._connection = None
