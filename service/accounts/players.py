"""Players."""

import re
import secrets
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Annotated, Literal, NamedTuple, cast

from events import times
from events.fields import Player
from events.problem import Problem
from events.store import Store
from events.store.checks import META, NAMES_PROTECTED
from events.store.scanning import KeyScanner
from events.store.scripts import Script
from games.shapes import Json
from service.accounts import name_index, names
from service.accounts.name_claims import DELETED_NAME, NameClaims
from service.accounts.shared_cache import SharedCache
from service.accounts.tokens import Tokens, serving

PLAYER_ID = re.compile(r"[0-9a-f]{20}")
_PLAYER_KEY = re.compile(rb"player:\{([0-9a-f]+)\}")

InvitationsFrom = Literal["anyone", "past-opponents", "nobody"]
GONE = ("deleted", "unknown")

_ACCOUNT_FIELDS = ("name", "disabled", "deleted", "arbiter", "bot", "invitations")
_SUGGESTIONS_READ = 40
_SWAP_NAME = Script("service.accounts", "swap_name.lua")


class NewPlayerReply(Player):
    """A player, with a new token."""

    token: Annotated[str, "The bearer token. It is never shown again."]


class Account(NamedTuple):
    """A player's record. Of one that is `GONE` there is only the status."""

    status: Literal["active", "disabled", "deleted", "unknown"]
    name: str = ""
    arbiter: bool = False
    bot: bool = False
    invitations: InvitationsFrom = "nobody"


class Accounts:
    def __init__(self, store: Store, tokens: Tokens) -> None:
        self._store = store
        self._tokens = tokens
        self._claims = NameClaims(store)
        self._names = SharedCache[str](store, "proj:names", 600, may_be_stale=True)

    def register(
        self, name: str, arbiter: bool = False, *, by_operator: bool = False, device: str = ""
    ) -> NewPlayerReply:
        """Creates a player with a token. The name is claimed last, so a crash leaves it free."""
        name, player = names.checked(name), secrets.token_hex(10)
        by_operator = by_operator or arbiter
        self._claims.require_free(player, name, by_operator=by_operator)
        record = ("name", name, "arbiter", int(arbiter), "created_at", times.now())
        self._store.confirmed("HSET", player_key(player), *record)
        token = self._tokens.issue(player, device or "first")["token"]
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
        self._names.drop_everywhere()
        self._names.wait_for_others()  # so that no process shows the old name after the reply
        return name

    def account(self, player: str) -> Account:
        if not PLAYER_ID.fullmatch(player):
            return Account("unknown")
        return _account(self._store.redis.hmget(player_key(player), _ACCOUNT_FIELDS))

    def accounts(self, players: Sequence[str]) -> dict[str, Account]:
        """Returns many accounts by id, in one round trip."""
        pipeline = self._store.redis.pipeline(transaction=False)
        for player in players:
            pipeline.hmget(player_key(player), _ACCOUNT_FIELDS)
        return dict(zip(players, map(_account, pipeline.execute()), strict=True))

    def change(self, player: str, **values: bool | str) -> None:
        """Sets any of `arbiter`, `bot` and `invitations`."""
        stored = {field: int(v) if isinstance(v, bool) else v for field, v in values.items()}
        if stored:
            self._store.confirmed("HSET", player_key(player), *chain(*stored.items()))

    def delete(self, player: str) -> None:
        """Revokes every token, frees the name, and keeps of the record only that it was there."""
        key, confirmed = player_key(player), self._store.confirmed
        confirmed("HSET", key, "deleted", 1, "disabled", 1)
        self._claims.release(player, self._stored_name(player))
        confirmed("HSET", key, "name", DELETED_NAME)
        confirmed("HDEL", key, "password", "arbiter", "bot", "invitations", "created_at")
        self._names.drop_everywhere()
        self._tokens.revoke_all(player)

    def _stored_name(self, player: str) -> str:
        return str((self._store.redis.hget(player_key(player), "name") or b"").decode())

    def protect_old_names(self) -> None:
        """Indexes release 1's names, and reserves their look-alikes. It is done once a store."""
        if self._store.redis.hexists(META, NAMES_PROTECTED):
            return
        for keys in KeyScanner(self._store).batches():
            players = [found[1] for key in keys if (found := _PLAYER_KEY.fullmatch(key))]
            self._claims.protect(self.names(map(bytes.decode, players)))
        self._store.redis.hset(META, NAMES_PROTECTED, 1)

    def reissue(self, name: str, *, enable: bool = False) -> Json:
        """Returns a player's id and name with a new token. A disabled one needs `enable`."""
        found, redis = self.find(name), self._store.redis
        if enable:
            self._store.confirmed("HDEL", player_key(found["id"]), "disabled")
        elif redis.hexists(player_key(found["id"]), "disabled"):
            raise Problem("forbidden", "That player is disabled. `player enable` undoes that.")
        issued = self._tokens.issue(found["id"], "from the operator")
        return found | {"token": issued["token"]}

    def disable(self, name: str) -> Json:
        """Revokes all of a player's tokens. Returns their id, name and how many those were."""
        found = self.find(name)
        self._store.confirmed("HSET", player_key(found["id"]), "disabled", 1)
        return found | {"tokens_revoked": self._tokens.revoke_all(found["id"])}

    def find(self, name: str) -> Json:
        """Returns the id and name of the player with this name or id. Raises `not-found`."""
        account = self.account(player := self.named(name) or name)
        if account.status in GONE:
            raise Problem("not-found", "No player has that name or id.")
        return {"id": player, "name": account.name}

    def is_arbiter(self, player: str) -> bool:
        return bool(self._store.redis.hget(player_key(player), "arbiter") == b"1")

    def acts_as_arbiter(self, player: str) -> bool:
        """Whether the player is an arbiter, and is not being served through an app's token."""
        caller = serving.get()
        return not (caller and caller.delegated) and self.is_arbiter(player)

    def named(self, name: str) -> str | None:
        return self._claims.holder(name)

    def suggested(self, text: str, most: int) -> list[Player]:
        """Returns up to `most` active players whose names have a word that starts with `text`."""
        found = self.accounts(self._claims.index.starting_with(text, _SUGGESTIONS_READ))
        fitting: list[Player] = [
            {"id": player, "name": account.name}
            for player, account in found.items()
            if account.status == "active" and name_index.fits(account.name, text)
        ]
        return fitting[:most]

    def names(self, players: Iterable[str]) -> dict[str, str]:
        """Returns names by id, leaving out any id that is nobody's."""
        cached, wanted = self._names.entries(), list(players)
        if unknown := {player for player in wanted if player not in cached}:
            cached.update(self._read_names(unknown))
        return {player: cached[player] for player in wanted if player in cached}

    def _read_names(self, players: Iterable[str]) -> dict[str, str]:
        ids = list(filter(PLAYER_ID.fullmatch, players))
        pipeline = self._store.redis.pipeline(transaction=False)
        for player in ids:
            pipeline.hget(player_key(player), "name")
        return {p: name.decode() for p, name in zip(ids, pipeline.execute(), strict=True) if name}


def _account(stored: Sequence[bytes | None]) -> Account:
    name, disabled, deleted, arbiter, bot, invitations = ((v or b"").decode() for v in stored)
    if deleted or not name:
        return Account("deleted" if deleted else "unknown")
    takes = cast(InvitationsFrom, invitations or "anyone")
    return Account("disabled" if disabled else "active", name, arbiter == "1", bot == "1", takes)


def player_key(player: str) -> str:
    return f"player:{{{player}}}"
