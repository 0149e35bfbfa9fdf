"""Bearer tokens. Only a token's hash is stored."""

import hashlib
import secrets
import threading
from collections.abc import Container, Iterator
from contextlib import suppress
from contextvars import ContextVar
from typing import Annotated, Literal, NamedTuple, TypedDict, cast

import orjson
from cachetools import LRUCache

from events import times
from events.fields import Timestamp
from events.notes import SentWith
from events.store import Store
from events.store.connections import STORE_ERRORS
from events.store.scripts import Script
from service.accounts.shared_cache import SharedCache

Scope = Literal["play", "read", "delegate"]

# How often a web process saves, in one round trip, when tokens were last used.
USE_SAVED_SECONDS = 1.0
# A token that is in constant use is saved only once in this many rounds.
_BUSY_TOKEN_ROUNDS = 10

_SAVE_USE = Script("service.accounts", "token_use.lua")


class Caller(NamedTuple):
    """Whom a token stands for. `key` exists in Redis for as long as the token is good."""

    key: str
    token_id: str
    player: str
    scope: Scope
    # Release 1 kept a token's name only in its player's list. Use `Tokens.sent_with`.
    name: str | None = None
    # The `client_id` of the app to which it was granted.
    app: str | None = None

    @property
    def delegated(self) -> bool:
        """Whether it is an app's, which has no say over the account and is never an arbiter."""
        return self.scope == "delegate" or self.app is not None


# The caller whose request or stream is being served.
serving: ContextVar[Caller | None] = ContextVar("serving", default=None)


class TokenFacts(TypedDict):
    """What a player is told of a token."""

    id: str
    name: str
    scope: Scope
    created_at: Timestamp
    last_used_at: Annotated[Timestamp | None, "Null if no use is on record. It may lag 10 s."]
    app: Annotated[str | None, "The `client_id` of the app to which it was granted, if any."]


class IssuedToken(TokenFacts):
    token: Annotated[str, "It is never shown again."]


def acting(caller: Caller | None) -> str | None:
    """Returns the caller's id if the token may act. Only such a caller is shown link codes."""
    return caller.player if caller and caller.scope != "read" else None


def revoked_channel(token_id: str) -> str:
    return f"revoked:{token_id}"


class Tokens:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._trusted = SharedCache[Caller](store, "proj:tokens", 10, may_be_stale=False)
        self._old_names: LRUCache[str, str] = LRUCache(10_000)
        self._unsaved_uses: dict[tuple[str, str], int] = {}

    def issue(
        self, player: str, name: str, scope: Scope = "play", app: str | None = None
    ) -> IssuedToken:
        """Makes a token. It is listed before it works, so a crash cannot leave one unlisted."""
        token, token_id = f"hst_{secrets.token_urlsafe(32)}", secrets.token_hex(8)
        shown: TokenFacts = {
            "id": token_id,
            "name": name,
            "scope": scope,
            "created_at": times.stamp(times.now()),
            "last_used_at": None,
            "app": app,
        }
        key, confirmed = _token_key(token), self._store.confirmed
        confirmed("HSET", _list_key(player), token_id, orjson.dumps({**shown, "key": key}))
        held = {"token_id": token_id, "player": player, "scope": scope, "name": name, "app": app}
        confirmed("SET", key, orjson.dumps(held))
        return {**shown, "token": token}

    def caller(self, token: str) -> Caller | None:
        key, trusted = _token_key(token), self._trusted.entries()
        if caller := trusted.get(key):
            return caller
        if not (stored := self._store.redis.get(key)):
            return None
        held = orjson.loads(stored)
        held.pop("arbiter", None)  # release 1 copied it from the account
        caller = trusted[key] = Caller(key, **held)
        return caller

    def note_use(self, caller: Caller) -> None:
        """Remembers that a token is in use now, for `save_uses` to store."""
        self._unsaved_uses[caller.player, caller.token_id] = times.now()

    def save_uses(self, but: Container[tuple[str, str]] = ()) -> list[tuple[str, str]]:
        """Stores the uses that have been noted, and returns the player and token id of each.

        Those in `but` are left for later. None is worth a failure or a retry.
        """
        due = {each: at for each, at in self._unsaved_uses.copy().items() if each not in but}
        calls = [
            ([_list_key(player), _uses_key(player)], (token_id, at))
            for (player, token_id), at in due.items()
        ]
        if calls:
            with suppress(*STORE_ERRORS):
                self._store.run_many(_SAVE_USE, calls)
        # Only now, so that a request that saves meanwhile does not take them for stored.
        for each, at in due.items():
            if self._unsaved_uses.get(each) == at:
                self._unsaved_uses.pop(each, None)
        return list(due)

    def keep_saving_uses(self, stop: threading.Event) -> None:
        """Saves an idle token's use at the next round, as signing in waits no longer for it."""
        while True:
            saved: set[tuple[str, str]] = set()
            for _ in range(_BUSY_TOKEN_ROUNDS):
                if stop.wait(USE_SAVED_SECONDS):
                    return
                saved.update(self.save_uses(but=saved))

    def sent_with(self, caller: Caller) -> SentWith:
        """Returns a token's id and name. Only one from release 1 costs a read, and only once."""
        name = caller.name or self._old_names.get(caller.token_id)
        if name is None:
            stored = self._store.redis.hget(_list_key(caller.player), caller.token_id)
            name = self._old_names[caller.token_id] = orjson.loads(stored)["name"] if stored else ""
        return {"token_id": caller.token_id, "name": name}

    def holds(self, caller: Caller) -> bool:
        return bool(self._store.redis.exists(caller.key))

    def is_valid(self, player: str, token_id: str) -> bool:
        """Whether the player's token with this id still works."""
        stored = self._store.redis.hget(_list_key(player), token_id)
        return bool(stored and self._store.redis.exists(orjson.loads(stored)["key"]))

    def of(self, player: str) -> list[TokenFacts]:
        """Returns a player's tokens, oldest first."""
        pipeline = self._store.redis.pipeline(transaction=False)
        stored, uses = pipeline.hvals(_list_key(player)).hgetall(_uses_key(player)).execute()
        listed = []
        for each in map(orjson.loads, stored):
            del each["key"]
            used = uses.get(each["id"].encode())
            each |= {"last_used_at": used and times.stamp(int(used)), "app": each.get("app")}
            listed.append(cast(TokenFacts, each))
        return sorted(listed, key=place_of)

    def keys_of(self, player: str) -> Iterator[str]:
        """Yields the key of the player's list of tokens and then, having read it, each token's."""
        yield _list_key(player)
        for stored in self._store.redis.hvals(_list_key(player)):
            yield orjson.loads(stored)["key"]

    def revoke(self, player: str, *token_ids: str) -> int:
        """Returns how many of the tokens existed. By then, no process accepts them."""
        if revoked := sum(self._delete(player, token_id) for token_id in token_ids):
            self._trusted.wait_for_others()
        return revoked

    def _delete(self, player: str, token_id: str) -> bool:
        redis = self._store.redis
        if stored := redis.hget(_list_key(player), token_id):
            self._store.confirmed("DEL", orjson.loads(stored)["key"])
            # Before it is unlisted, so that a retry does this again.
            self._trusted.drop_everywhere()
            self._store.confirmed("HDEL", _list_key(player), token_id)
            redis.hdel(_uses_key(player), token_id)
            redis.publish(revoked_channel(token_id), "")
        return bool(stored)

    def revoke_all(self, player: str) -> int:
        revoked = 0
        # One of them may be making another meanwhile.
        while tokens := self.of(player):
            revoked += sum(self._delete(player, token["id"]) for token in tokens)
            self._trusted.wait_for_others()
        return revoked


def place_of(token: TokenFacts) -> str:
    """Returns a token's place in its list, which is also a cursor."""
    return "".join(filter(str.isdigit, token["created_at"])) + token["id"]


def _token_key(token: str) -> str:
    return f"token:{hashlib.sha256(token.encode(errors='surrogatepass')).hexdigest()}"


def _list_key(player: str) -> str:
    return f"tokens:{{{player}}}"


def _uses_key(player: str) -> str:
    return f"{_list_key(player)}:used"
