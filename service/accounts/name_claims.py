"""Who holds each name, and the names that nobody may take."""

import hashlib
from functools import cache

from events.problem import Problem
from events.store import Store
from events.store.scripts import Script
from service.accounts import look_alikes, names
from service.accounts.name_index import NameIndex

DELETED_NAME = "Deleted player"
# What the service itself calls a seat or a player.
_LABELS = (*(f"{word} {n}" for word in ("Bot", "Seat") for n in range(100)), DELETED_NAME)
# Only the operator gives these out.
_STAFF = (
    *("Admin", "Administrator", "Arbiter", "Hustings"),
    *("Moderator", "Operator", "Referee", "System"),
)

_CLAIM_LOOK_ALIKE = Script("service.accounts", "claim_look_alike.lua")
_RELEASE = Script("service.accounts", "release_name.lua")


class NameClaims:
    """A name has one holder. So has each look-alike form, except among release 1's names."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.index = NameIndex(store)

    def holder(self, name: str) -> str | None:
        """Returns the id of the player with this name, in any case. A look-alike finds nobody."""
        player: bytes | None = self._store.redis.get(_name_key(name))
        return player.decode() if player else None

    def require_free(self, player: str, name: str, *, by_operator: bool = False) -> None:
        """Raises `name-taken` if the player could not claim this name now."""
        holder = self.holder(name)
        reserved = _forms_of(_LABELS if by_operator else _LABELS + _STAFF)
        if holder != player and look_alikes.forms(name) & reserved:
            raise Problem("name-taken", "That name is reserved. Pick another.")
        holders = [self._store.redis.hkeys(key) for key in _look_alike_keys(name)]
        if holder not in (None, player) or any(h and player.encode() not in h for h in holders):
            raise _taken()

    def claim(self, player: str, name: str, *, old: str = "", by_operator: bool = False) -> None:
        """Gives a player a name, beside the `old` one that they have. Raises `name-taken`."""
        self.require_free(player, name, by_operator=by_operator)
        store = self._store
        # The keys are in different slots of a cluster, so whoever loses a race gives back the rest.
        won = store.confirmed("SETNX", _name_key(name), player) or self.holder(name) == player
        keys = sorted(_look_alike_keys(name))
        if not (
            won and all(store.run(_CLAIM_LOOK_ALIKE, [k], [player], confirmed=True) for k in keys)
        ):
            self.release(player, name, keeping=old)
            raise _taken()
        self.index.add({player: name})

    def release(self, player: str, name: str, *, keeping: str = "") -> None:
        """Frees one of a player's names, but for what it shares with the one that they keep."""
        self.index.remove(player, name, keeping=keeping)
        for key in _look_alike_keys(name) - _look_alike_keys(keeping):
            self._store.confirmed("HDEL", key, player)
        if _name_key(name) != _name_key(keeping):
            self._store.run(_RELEASE, [_name_key(name)], [player], confirmed=True)

    def protect(self, named: dict[str, str]) -> None:
        """Indexes existing names, given by their players' ids, and reserves their look-alikes."""
        pipeline = self._store.redis.pipeline(transaction=False)
        for name in named.values():
            pipeline.get(_name_key(name))
        holders = zip(named.items(), pipeline.execute(), strict=True)
        held = {player: name for (player, name), holder in holders if holder == player.encode()}
        for player, name in held.items():
            for key in _look_alike_keys(name):
                pipeline.hset(key, player, 1)
        pipeline.execute()
        self.index.add(held)


def _taken() -> Problem:
    return Problem("name-taken", "That name is taken, or is too like one that is. Pick another.")


@cache
def _forms_of(reserved: tuple[str, ...]) -> set[str]:
    return {form for name in reserved for form in look_alikes.forms(name)}


def _name_key(name: str) -> str:
    return f"name:{_hashed(names.folded(name))}"


def _look_alike_keys(name: str) -> set[str]:
    return {f"name:like:{_hashed(form)}" for form in look_alikes.forms(name)}


def _hashed(text: str) -> str:
    """Returns the text's hash, as no player's own text may end up in a Redis key."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
