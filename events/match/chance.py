"""Derives every die roll, shuffle and salt of a match from its seed."""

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
    """Returns the seed's hash, which is published before play to prove that it never changes."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def salt(seed: str, seq: int) -> str:
    """Returns event `seq`'s salt, which stops anyone guessing its hidden data from its hash."""
    return hmac.digest(bytes.fromhex(seed), b"salt:%d" % seq, "sha256").hex()


def match_key(seed: str, entropies: Iterable[str | None]) -> bytes:
    """Returns the key of all draws, which mixes the server's seed with each seat's entropy."""
    message = "key:" + ":".join(entropy or "" for entropy in entropies)
    return hmac.digest(bytes.fromhex(seed), message.encode(), "sha256")


class SeededChance(Chance):
    """A match's random numbers. They follow the draw count, so no offer or delay can steer one."""

    def __init__(self, key: bytes, drawn: int = 0) -> None:
        self.key = key
        self.drawn = drawn

    def below(self, bound: int) -> int:
        fair = _SPAN - _SPAN % bound
        while (number := self._draw()) >= fair:
            pass
        return number % bound

    def number(self, draw: int) -> int:
        """Returns the 64-bit number of the given draw, without advancing the count."""
        return int.from_bytes(hmac.digest(self.key, b"draw:%d" % draw, "sha256")[:8])

    def _draw(self) -> int:
        self.drawn += 1
        return self.number(self.drawn - 1)
