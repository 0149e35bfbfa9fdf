"""The ledger's signed head: a C2SP `tlog-checkpoint`, in a `signed-note`."""

import base64
import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from events.proof.keyring import Key

_BASE64 = "[A-Za-z0-9+/]"
_TEXT = re.compile(rf"([^\s+]+)\n(0|[1-9][0-9]{{0,15}})\n({_BASE64}{{43}}=)\n")
_SIGNATURE = re.compile(rf"\u2014 ([^\s+]+) ({_BASE64}+=*)\n")


class BadCheckpoint(ValueError):
    """The message ends a sentence that starts with "The checkpoint"."""


class UnknownSigner(BadCheckpoint):
    """None of the keys given has signed it. That shows no forgery."""


class Checkpoint(NamedTuple):
    """The ledger of this origin had `size` entries, and their tree had this root."""

    origin: str
    size: int
    root: bytes

    def signed(self, key: Key) -> str:
        """Returns the note, as text."""
        text = f"{self.origin}\n{self.size}\n{base64.b64encode(self.root).decode()}\n"
        signature = _key_id(self.origin, key.public) + key.raw_signature(text.encode())
        return f"{text}\n\u2014 {self.origin} {base64.b64encode(signature).decode()}\n"

    @classmethod
    def verified(cls, note: str, keys: Iterable[VerifyKey]) -> "Checkpoint":
        """Reads a note that one of these keys has signed. Raises BadCheckpoint otherwise."""
        text, _, signatures = note.partition("\n\n")
        head = _TEXT.fullmatch(text := f"{text}\n")
        if not (head and signatures) or _SIGNATURE.sub("", signatures):
            raise BadCheckpoint("is not a signed note with an origin, a size and a root")
        by_id = {_key_id(head[1], bytes(key)): key for key in keys}
        for name, encoded in _SIGNATURE.findall(signatures):
            signature = b""
            with suppress(ValueError):
                signature = base64.b64decode(encoded)
            if name == head[1] and (key := by_id.get(signature[:4])):
                try:
                    key.verify(text.encode(), signature[4:])
                except (CryptoError, ValueError):
                    raise BadCheckpoint("has a bad signature") from None
                return cls(head[1], int(head[2]), base64.b64decode(head[3]))
        raise UnknownSigner("is signed with none of the keys given")


def _key_id(name: str, public_key: bytes) -> bytes:
    """Returns the key's id, as `signed-note` defines it. The byte 1 stands for Ed25519."""
    return hashlib.sha256(name.encode(errors="replace") + b"\n\x01" + public_key).digest()[:4]
