"""The signing keys as the service uses them: secret in a folder, and public in the store too.

So if the folder is lost, old receipts can still be checked, and the loss is noticed.
"""

from pathlib import Path

from events.proof.keyring import Keyring, KeysUnusable, public_jwk
from events.store import Store
from events.store.event_store import MATCHES
from games.shapes import Json

# A sorted set of each key's `x`, by when it was first seen.
PUBLIC_KEYS = "signers:all"


class SigningKeys(Keyring):
    def __init__(self, folder: Path, store: Store) -> None:
        """Makes a first key only if the store has never had one. Raises KeysUnusable otherwise."""
        self._store = store
        self._published: list[str] = []
        try:
            super().__init__(folder, create=False)
        except KeysUnusable:
            super().__init__(folder, create=not self._has_signed())

    def publish(self) -> None:
        """Adds the folder's public keys to the store, unless this process already has."""
        held = [jwk["x"] for jwk in reversed(super().public())]
        if held != self._published:
            latest = self._store.redis.zrange(PUBLIC_KEYS, -1, -1, withscores=True)
            places = {
                x: place for place, x in enumerate(held, int(latest[0][1]) + 1 if latest else 1)
            }
            self._store.redis.zadd(PUBLIC_KEYS, places, nx=True)
            self._published = held

    def public(self) -> list[Json]:
        """Returns the folder's public keys and then those that only the store has, newest first."""
        held = super().public()
        return held + [jwk for jwk in stored_public_keys(self._store) if jwk not in held]

    def lacks_newest(self) -> bool:
        """Whether the store knows of a newer key than any in the folder."""
        return any(jwk not in Keyring.public(self) for jwk in stored_public_keys(self._store)[:1])

    def _has_signed(self) -> bool:
        """Whether the store has had a key. Release 1 stored none, so any match counts as one."""
        feeds = map(MATCHES.feed_key, self._store.partitions)
        return any(map(self._store.redis.exists, [PUBLIC_KEYS, *feeds]))


def stored_public_keys(store: Store) -> list[Json]:
    """Returns every key that the service has signed with, newest first."""
    return [public_jwk(x.decode()) for x in reversed(store.redis.zrange(PUBLIC_KEYS, 0, -1))]
