"""The recipe by which every die, shuffle and salt follows from a match's seed."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import Final

from games.chance import Chance

RECIPE: Final = "hmac-sha256-1"
_SPAN = 2**64


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def salt(seed: str, seq: int) -> str:
    return hmac.digest(bytes.fromhex(seed), b"salt:%d" % seq, "sha256").hex()


def match_key(seed: str, entropies: Iterable[str | None]) -> bytes:
    message = "key:" + ":".join(entropy or "" for entropy in entropies)
    return hmac.digest(bytes.fromhex(seed), message.encode(), "sha256")


class SeededChance(Chance):
    """Counts draws rather than events, so that no offer or delay can steer a die."""

    def __init__(self, key: bytes, drawn: int = 0) -> None:
        self.key = key
        self.drawn = drawn

    def below(self, bound: int) -> int:
        fair = _SPAN - _SPAN % bound
        while (number := self._draw()) >= fair:
            pass
        return number % bound

    def number(self, draw: int) -> int:
        return int.from_bytes(hmac.digest(self.key, b"draw:%d" % draw, "sha256")[:8])

    def _draw(self) -> int:
        self.drawn += 1
        return self.number(self.drawn - 1)
