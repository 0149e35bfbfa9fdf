"""Players' passwords, which are optional. Only a hash is stored, in the player's record."""

from collections.abc import Callable

from events.problem import Problem, invalid
from events.store import Store
from events.store.scripts import Script
from service.accounts.hashing import Hasher
from service.accounts.names import folded
from service.accounts.players import player_key
from service.http.limits import Limits

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 1000

# Tells a player, by id, of a change to their account.
Notify = Callable[[str, str], None]

_SET = Script("service.accounts", "set_password.lua")


class Passwords:
    def __init__(self, store: Store, limits: Limits, notify: Notify) -> None:
        self._store, self._limits, self._hasher = store, limits, Hasher()
        self._notify = notify

    def is_set(self, player: str) -> bool:
        return bool(self._stored(player))

    def require(self, player: str, password: str | None, field: str = "password") -> bytes:
        """Checks the password of a player who is signed in, if they have one. Returns its hash.

        Raises `invalid` about `field` if it is left out, and `forbidden` if it is wrong.
        """
        if not (stored := self._stored(player)):
            return stored
        if password is None:
            raise invalid(field, "This account has a password. Send it.")
        self._limits.count_hash(player)
        # Counted apart from sign-ins, so that a stranger's guesses cannot stop a change.
        if not self._is_right(f"account {player}", stored, password):
            raise Problem("forbidden", "That is not this account's password.")
        return stored

    def signs_in(self, name: str, player: str | None, password: str, address: str) -> bool:
        """Whether a visitor has given the password of the player, if any, who has this name."""
        self._limits.count_hash(address)
        stored = self._stored(player) if player else b""
        return self._is_right(f"name {player or folded(name)}", stored, password)

    def change(self, player: str, password: str, current: str | None) -> None:
        """Sets a password, and tells the player. Raises as `require` does."""
        old = self.require(player, current, "current")
        self._limits.count_hash(player)
        new = self._hasher.hash(password)
        if not self._store.run(_SET, [player_key(player)], [old, new], confirmed=True):
            raise Problem("forbidden", "Another request has just changed the password.")
        done = "Your password was changed." if old else "A password was set for your account."
        self._notify(player, f"{done} If that was not you, ask the operator to clear it.")

    def clear(self, player: str) -> bool:
        """Removes a player's password and tells them. Returns whether there was one."""
        if cleared := bool(self._store.confirmed("HDEL", player_key(player), "password")):
            self._notify(player, "Your password was removed.")
        return cleared

    def _stored(self, player: str) -> bytes:
        return self._store.redis.hget(player_key(player), "password") or b""

    def _is_right(self, target: str, stored: bytes, password: str) -> bool:
        # A guess counts before it is checked, so that many sent at once cannot pass the limit.
        self._limits.count_guess(target)
        if not stored:
            self._hasher.hash(password)  # so that the time does not tell who has a password
            return False
        if right := self._hasher.matches(stored, password):
            self._limits.refund_guess(target)
        return right
