"""What the codes of grants under way stand for. Only a code's hash is stored."""

import hashlib
from typing import Literal, cast

import orjson

from events.store import Store
from games.shapes import Json

Kind = Literal[
    "code",  # an authorization code
    "used",  # that it has been exchanged
    "token",  # the token that it was exchanged for
    "device",  # a device's own code
    "user",  # the code that the device shows
    "answer",  # the player's answer to that
]

# An expired record is kept for a while, so that its holder can be told why it no longer works.
_KEPT_SECONDS = 600


class Codes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, kind: Kind, code: str, record: Json, seconds: int) -> bool:
        """Stores a record that expires in so many seconds. Returns False if the code has one."""
        stored = orjson.dumps(record | {"expires_at": self._store.clock.now() + 1000 * seconds})
        kept = seconds + _KEPT_SECONDS
        return bool(self._store.confirmed("SET", _key(kind, code), stored, "NX", "EX", kept))

    def find(self, kind: Kind, code: str) -> Json | None:
        """Returns a code's record, with `expired` in the place of its time."""
        if not (stored := self._store.redis.get(_key(kind, code))):
            return None
        record = cast(Json, orjson.loads(stored))
        expired = record.pop("expires_at") <= self._store.clock.now()
        return record | {"expired": expired}

    def spend(self, kind: Kind, code: str) -> bool:
        """Removes a code. Of all who try at once, only one is told True."""
        return bool(self._store.confirmed("DEL", _key(kind, code)))


def _key(kind: Kind, code: str) -> str:
    return f"grant:{kind}:{hashlib.sha256(code.encode(errors='surrogatepass')).hexdigest()}"
