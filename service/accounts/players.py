"""Players."""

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
from events.store.checks import META, NAMES_PROTECTED
from events.store.scanning import KeyScanner
from events.store.scripts import Script
from games.shapes import Json
from service.accounts import names
from service.accounts.name_claims import NameClaims
from service.accounts.tokens import Tokens, serving

PLAYER_ID = re.compile(r"[0-9a-f]{20}")
_PLAYER_KEY = re.compile(rb"player:\{([0-9a-f]+)\}")

_SWAP_NAME = Script("service.accounts", "swap_name.lua")


class NewPlayerReply(Player):
    """A player, with a new token."""

    token: Annotated[str, "The bearer token. It is never shown again."]


class Accounts:
    def __init__(self, store: Store, tokens: Tokens) -> None:
        self._store = store
        self._tokens = tokens
        self._claims = NameClaims(store)
        # A name never changes, so each process may remember it.
        self._names: LRUCache[str, str] = LRUCache(50_000)
        self._lock = threading.Lock()

    def register(
        self, name: str, arbiter: bool = False, *, by_operator: bool = False
    ) -> NewPlayerReply:
        """Creates a player with a token. The name is claimed last, so a crash leaves it free."""
        name, player = names.checked(name), secrets.token_hex(10)
        by_operator = by_operator or arbiter
        self._claims.require_free(player, name, by_operator=by_operator)
        record = ("name", name, "arbiter", int(arbiter), "created_at", times.now())
        self._store.confirmed("HSET", player_key(player), *record)
        token = self._tokens.issue(player, arbiter, "first")["token"]
        try:
            self._claims.claim(player, name, by_operator=by_operator)
        except Problem:
            self._tokens.revoke_all(player)
            self._store.redis.delete(player_key(player))
            raise
        return {"id": player, "name": name, "token": token}

    def rename(self, player: str, name: str, *, by_operator: bool = False) -> str:
        """Gives a player a new name, and frees the old. Raises `invalid` or `name-taken`."""
        name = names.checked(name)
        self._claims.claim(player, name, old=self._stored_name(player), by_operator=by_operator)
        replaced = self._store.run(_SWAP_NAME, [player_key(player)], [name], confirmed=True)
        # Read again, as another request may have renamed the player meanwhile.
        self._claims.release(player, (replaced or b"").decode(), keeping=self._stored_name(player))
        with self._lock:
            self._names.pop(player, None)
        return name

    def release_name(self, player: str) -> None:
        """Frees a player's name for others. Call it before the name is erased from their record."""
        self._claims.release(player, self._stored_name(player))

    def _stored_name(self, player: str) -> str:
        return str((self._store.redis.hget(player_key(player), "name") or b"").decode())

    def protect_old_names(self) -> None:
        """Keeps look-alikes of release 1's names from being claimed. It is done once a store."""
        if self._store.redis.hexists(META, NAMES_PROTECTED):
            return
        for keys in KeyScanner(self._store).batches():
            players = [found[1] for key in keys if (found := _PLAYER_KEY.fullmatch(key))]
            self._claims.protect(self.names(map(bytes.decode, players)))
        self._store.redis.hset(META, NAMES_PROTECTED, 1)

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

    def is_enabled(self, player: str) -> bool:
        """Whether the player exists, and may be given a token."""
        name, disabled = self._store.redis.hmget(player_key(player), "name", "disabled")
        return bool(name) and not disabled

    def is_arbiter(self, player: str) -> bool:
        return bool(self._store.redis.hget(player_key(player), "arbiter") == b"1")

    def acts_as_arbiter(self, player: str) -> bool:
        """Whether the player is an arbiter, and is not being served through an app's token."""
        caller = serving.get()
        return not (caller and caller.delegated) and self.is_arbiter(player)

    def named(self, name: str) -> str | None:
        return self._claims.holder(name)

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
