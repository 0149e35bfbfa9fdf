"""Finds players by the start of any word of their names."""

from collections.abc import Mapping

from events.store import Store
from service.accounts import names

# A sorted set whose members all have one score, and so are in the order of their bytes.
_KEY = "names:by-word"
# No folded name holds it, and it sorts before the space, so "ada" comes before "ada quill".
_BEFORE_ID = "\n"


class NameIndex:
    """Has an entry for each word of a name: "ada quill" is there as "ada quill" and as "quill".

    A crash may leave a name that is no longer held, so a reader checks each result with `fits`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, named: Mapping[str, str]) -> None:
        """Adds names, which are given by their players' ids."""
        members = [each for player, name in named.items() for each in _members(player, name)]
        if members:
            self._store.confirmed("ZADD", _KEY, *(part for each in members for part in (0, each)))

    def remove(self, player: str, name: str, *, keeping: str = "") -> None:
        if members := _members(player, name) - _members(player, keeping):
            self._store.confirmed("ZREM", _KEY, *members)

    def starting_with(self, text: str, most: int) -> list[str]:
        """Returns up to `most` players' ids, in the order of the words that were found."""
        if not (start := _bytes(names.folded(text))):
            return []
        found = self._store.redis.zrangebylex(_KEY, b"[" + start, b"(" + start + b"\xff", 0, most)
        return list(
            dict.fromkeys(each.rpartition(_BEFORE_ID.encode())[2].decode() for each in found)
        )


def fits(name: str, text: str) -> bool:
    """Whether the name has the text at the start of one of its words."""
    return f" {names.folded(text)}" in f" {names.folded(name)}"


def _members(player: str, name: str) -> set[bytes]:
    words = names.folded(name).split()
    return {_bytes(" ".join(words[n:]) + _BEFORE_ID + player) for n in range(len(words))}


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
