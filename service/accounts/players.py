"""Players."""

import hashlib
import re
import secrets
import threading
from collections.abc import Iterable
from typing import Annotated

from cachetools import LRUCache

from events import times
from events.fields import Player
from events.problem import Problem
from events.store import Store
from games.shapes import Json
from service.accounts import names
from service.accounts.tokens import Tokens, serving

PLAYER_ID = re.compile(r"[0-9a-f]{20}")


class NewPlayerReply(Player):
    """A new player."""

    token: Annotated[str, "The bearer token. It is never shown again."]


class Accounts:
    def __init__(self, store: Store, tokens: Tokens) -> None:
        self._store = store
        self._tokens = tokens
        # A name never changes, so each process may remember it.
        self._names: LRUCache[str, str] = LRUCache(50_000)
        self._lock = threading.Lock()

    def register(self, name: str, arbiter: bool = False) -> NewPlayerReply:
        """Creates a player with a token. The name is claimed last, so a crash leaves it free."""
        name, redis = names.checked(name), self._store.redis
        player = secrets.token_hex(10)
        if not redis.exists(_name_key(name)):
            record = ("name", name, "arbiter", int(arbiter), "created_at", times.now())
            self._store.confirmed("HSET", player_key(player), *record)
            token = self._tokens.issue(player, arbiter, "first")["token"]
            if self._store.confirmed("SETNX", _name_key(name), player):
                return {"id": player, "name": name, "token": token}
            self._tokens.revoke_all(player)
            redis.delete(player_key(player))
        raise Problem("name-taken", "That name is taken, or is too like one that is. Pick another.")

    def reissue(self, name: str, *, enable: bool = False) -> Json:
        found, redis = self._found(name), self._store.redis
        if enable:
            self._store.confirmed("HDEL", player_key(found["id"]), "disabled")
        elif redis.hexists(player_key(found["id"]), "disabled"):
            raise Problem("forbidden", "That player is disabled. `player enable` undoes that.")
        issued = self._tokens.issue(found["id"], self.is_arbiter(found["id"]), "from the operator")
        return found | {"token": issued["token"]}

    def disable(self, name: str) -> Json:
        found = self._found(name)
        self._store.confirmed("HSET", player_key(found["id"]), "disabled", 1)
        return found | {"tokens_revoked": self._tokens.revoke_all(found["id"])}

    def _found(self, name: str) -> Json:
        for player, known in self.names([self.named(name) or name]).items():
            return {"id": player, "name": known}
        raise Problem("not-found", "No player has that name or id.")

    def is_arbiter(self, player: str) -> bool:
        return bool(self._store.redis.hget(player_key(player), "arbiter") == b"1")

    def acts_as_arbiter(self, player: str) -> bool:
        """Whether the player is an arbiter, and is not being served through an app's token."""
        caller = serving.get()
        return not (caller and caller.delegated) and self.is_arbiter(player)

    def named(self, name: str) -> str | None:
        player: bytes | None = self._store.redis.get(_name_key(name))
        return player.decode() if player else None

    def names(self, players: Iterable[str]) -> dict[str, str]:
        """Returns names by id, leaving out any id that is nobody's."""
        with self._lock:
            found = {player: self._names.get(player) for player in players}
        if unknown := [p for p, name in found.items() if name is None and PLAYER_ID.fullmatch(p)]:
            pipeline = self._store.redis.pipeline(transaction=False)
            for player in unknown:
                pipeline.hget(player_key(player), "name")
            read = {p: n.decode() for p, n in zip(unknown, pipeline.execute(), strict=True) if n}
            found.update(read)
            with self._lock:
                self._names.update(read)
        return {player: name for player, name in found.items() if name is not None}


def player_key(player: str) -> str:
    return f"player:{{{player}}}"


def _name_key(name: str) -> str:
    """Returns a name's key. It is hashed, so that no player's text ends up in a key."""
    folded = names.folded(name).encode(errors="surrogatepass")
    return f"name:{hashlib.sha256(folded).hexdigest()}"
