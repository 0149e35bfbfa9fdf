"""Which background parts are running, for the health check."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Literal, get_args

import redis

from events.store import Store

Part = Literal["projector", "dispatcher", "timeouts", "bots"]
PARTS: tuple[Part, ...] = get_args(Part)
_RENEW_SECONDS = 2
_EXPIRY_SECONDS = 6


def _key(part: str) -> str:
    return f"proj:{{alive}}:{part}"


@contextlib.contextmanager
def present(store: Store, part: str) -> Iterator[None]:
    stop = threading.Event()

    def renew() -> None:
        while True:
            # The health check reports an unreachable Redis by itself.
            with contextlib.suppress(redis.RedisError):
                store.redis.set(_key(part), 1, ex=_EXPIRY_SECONDS)
            if stop.wait(_RENEW_SECONDS):
                return

    threading.Thread(target=renew, name=f"{part}-presence", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def absent(store: Store) -> list[str]:
    marks = store.redis.mget([_key(part) for part in PARTS])
    return [part for part, mark in zip(PARTS, marks, strict=True) if mark is None]
