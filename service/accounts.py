"""Players and their tokens. Only a token's hash is stored."""

import hashlib
import re
import secrets
import threading
from collections.abc import Iterable
from typing import NamedTuple

import orjson
from cachetools import LRUCache

from events import times
from events.problem import Problem
from events.store import Store
from games.shapes import Json
from service import names

PLAYER_ID = re.compile(r"[0-9a-f]{20}")


class Caller(NamedTuple):
    """Whom a token stands for."""

    player: str
    arbiter: bool


class Accounts:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A name never changes, so each process may remember it.
        self._names: LRUCache[str, str] = LRUCache(50_000)
        self._lock = threading.Lock()

    def register(self, name: str, arbiter: bool = False) -> Json:
        """The name is claimed last, so a crash on the way leaves it free."""
        name, redis = names.checked(name), self._store.redis
        player, token = secrets.token_hex(10), f"hst_{secrets.token_urlsafe(32)}"
        if not redis.exists(_name_key(name)):
            record = {"name": name, "arbiter": int(arbiter), "created_at": times.now()}
            redis.hset(_player_key(player), mapping=record)
            redis.set(_token_key(token), orjson.dumps({"player": player, "arbiter": arbiter}))
            if redis.set(_name_key(name), player, nx=True):
                return {"id": player, "name": name, "token": token}
            redis.delete(_token_key(token))
            redis.delete(_player_key(player))
        raise Problem("name-taken", "That name is taken, or is too like one that is. Pick another.")

    def caller(self, token: str) -> Caller | None:
        stored = self._store.redis.get(_token_key(token))
        return Caller(**orjson.loads(stored)) if stored else None

    def is_arbiter(self, player: str) -> bool:
        return bool(self._store.redis.hget(_player_key(player), "arbiter") == b"1")

    def named(self, name: str) -> str | None:
        player: bytes | None = self._store.redis.get(_name_key(name))
        return player.decode() if player else None

    def names(self, players: Iterable[str]) -> dict[str, str]:
        """Names by id, leaving out any id that is nobody's."""
        with self._lock:
            found = {player: self._names.get(player) for player in players}
        if unknown := [p for p, name in found.items() if name is None and PLAYER_ID.fullmatch(p)]:
            pipeline = self._store.redis.pipeline(transaction=False)
            for player in unknown:
                pipeline.hget(_player_key(player), "name")
            read = {p: n.decode() for p, n in zip(unknown, pipeline.execute(), strict=True) if n}
            found.update(read)
            with self._lock:
                self._names.update(read)
        return {player: name for player, name in found.items() if name is not None}


def _player_key(player: str) -> str:
    return f"player:{{{player}}}"


def _token_key(token: str) -> str:
    return f"token:{_digest(token)}"


def _name_key(name: str) -> str:
    """Hashed, so that no player's text ends up in a key."""
    return f"name:{_digest(names.folded(name))}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
