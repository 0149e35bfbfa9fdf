"""Hashes passwords with Argon2id, on a thread, so that the process goes on serving requests."""

import threading
import unicodedata
from collections.abc import Callable
from typing import TypeVar, cast

import gevent
from nacl.exceptions import InvalidkeyError
from nacl.pwhash import argon2id

from events.problem import Problem

T = TypeVar("T")

MOST_WAITING = 32


class Hasher:
    """Makes one hash at a time, as each takes 64 MB and a whole core."""

    def __init__(self) -> None:
        self._running = threading.Lock()
        self._waiting = threading.BoundedSemaphore(MOST_WAITING)

    def hash(self, password: str) -> bytes:
        """Returns a salted hash. Raises `unavailable` if too many are waiting."""
        costs = argon2id.OPSLIMIT_INTERACTIVE, argon2id.MEMLIMIT_INTERACTIVE
        return self._on_a_thread(lambda: argon2id.str(_encoded(password), *costs))

    def matches(self, hashed: bytes, password: str) -> bool:
        """Whether this is the hash's password. Raises `unavailable` if too many are waiting."""

        def verify() -> bool:
            try:
                return argon2id.verify(hashed, _encoded(password))
            except InvalidkeyError:
                return False

        return self._on_a_thread(verify)

    def _on_a_thread(self, work: Callable[[], T]) -> T:
        if not self._waiting.acquire(blocking=False):
            detail = "Too many passwords are being checked. Nothing was done: try again."
            raise Problem("unavailable", detail, retry_after=2)
        try:
            with self._running:
                # In a web process `threading` makes greenlets. Only the hub has real threads.
                return cast(T, gevent.get_hub().threadpool.apply(work))
        finally:
            self._waiting.release()


def _encoded(password: str) -> bytes:
    """Returns the bytes to hash. Two keyboards may send one letter in different Unicode forms."""
    return unicodedata.normalize("NFKC", password).encode()
