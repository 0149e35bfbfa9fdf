"""Players' passwords, which are optional. Only a hash is stored, in the player's record."""

from events.problem import Problem, invalid
from events.store import Store
from events.store.scripts import Script
from service.accounts.hashing import Hasher
from service.accounts.players import player_key
from service.http.limits import Limits

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 1000

_SET = Script("service.accounts", "set_password.lua")


class Passwords:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._limits, self._hasher = store, limits, Hasher()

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

    def signs_in(self, player: str, password: str, address: str) -> bool:
        """Whether a visitor has given this player's password."""
        self._limits.count_hash(address)
        return self._is_right(f"name {player}", self._stored(player), password)

    def change(self, player: str, password: str, current: str | None) -> bool:
        """Sets a password, and returns whether it replaced one. Raises as `require` does."""
        old = self.require(player, current, "current")
        self._limits.count_hash(player)
        new = self._hasher.hash(password)
        if not self._store.run(_SET, [player_key(player)], [old, new], confirmed=True):
            raise Problem("forbidden", "Another request has just changed the password.")
        return bool(old)

    def clear(self, player: str) -> bool:
        """Removes a player's password, and returns whether there was one."""
        return bool(self._store.confirmed("HDEL", player_key(player), "password"))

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
