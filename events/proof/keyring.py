"""The server's signing keys, kept in files outside Redis. The newest one signs."""

import hashlib
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from nacl.signing import SigningKey

from events import base64url
from events.event import canonical
from events.fields import schema_name
from events.folders import sync_folder
from games.shapes import Json

_TICK_NS = 50_000_000


def thumbprint(x: str) -> str:
    """The RFC 7638 thumbprint of an Ed25519 public key."""
    required = {"crv": "Ed25519", "kty": "OKP", "x": x}
    return base64url.encode(hashlib.sha256(canonical(required)).digest())


@schema_name("Key")
@dataclass(frozen=True, kw_only=True)
class PublicKey:
    """A public key, as an RFC 8037 JWK."""

    kty: Literal["OKP"] = "OKP"
    crv: Literal["Ed25519"] = "Ed25519"
    x: Annotated[str, "The key, in unpadded base64url."]
    kid: Annotated[str, "Its RFC 7638 thumbprint."]
    use: Literal["sig"] = "sig"
    alg: Literal["EdDSA"] = "EdDSA"


def public_jwk(x: str) -> Json:
    return vars(PublicKey(x=x, kid=thumbprint(x)))


class KeysUnusable(Exception):
    """The folder has no key, or a damaged one. The message names no path, so it may be public."""


class Key:
    """An Ed25519 signing key. `jwk` is its public half."""

    def __init__(self, secret: bytes) -> None:
        self._signer = SigningKey(secret)
        self.public = bytes(self._signer.verify_key)
        self.jwk = public_jwk(base64url.encode(self.public))
        self.id: str = self.jwk["kid"]

    def secret(self) -> str:
        return bytes(self._signer).hex()

    def sign(self, message: bytes) -> str:
        return base64url.encode(self.raw_signature(message))

    def raw_signature(self, message: bytes) -> bytes:
        return self._signer.sign(message).signature


def _new_secret() -> str:
    return bytes(SigningKey.generate()).hex()


class Keyring:
    """The keys in a folder, where `N.key` holds key N's 32 secret bytes in hex.

    If the files are lost or damaged later, it goes on with the keys that it has read.
    """

    def __init__(self, folder: Path, secrets: Sequence[str] = (), *, create: bool = True) -> None:
        """With `create`, adds `secrets` to the folder, and makes a first key if there is none.

        Raises KeysUnusable if there is then no key, or a damaged one.
        """
        self._folder = folder
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._add_missing(secrets)
            if not self._files():
                self._create(1, _new_secret())
        self._keys: list[Key] = []
        self._read_at = 0
        self._read()

    @property
    def current(self) -> Key:
        return self._refresh()[-1]

    def rotate(self) -> Key:
        """Adds a key, with which every process on this folder signs from now on."""
        self._add_missing([_new_secret()])
        return self.current

    def secrets(self) -> list[str]:
        """Returns every secret key in hex, oldest first."""
        return [key.secret() for key in self._refresh()]

    def fault(self) -> str | None:
        """Returns what is wrong with the files now, or None."""
        self._read_at = 0
        try:
            self._read()
        except KeysUnusable as error:
            return str(error)
        return None

    def _add_missing(self, secrets: Sequence[str]) -> None:
        for secret in secrets:
            while secret not in [file.read_text().strip() for file in self._files()]:
                self._create(max((int(file.stem) for file in self._files()), default=0) + 1, secret)
        self._read_at = 0

    def public(self) -> list[Json]:
        """Returns the public keys, newest first. Retired ones stay, so old receipts verify."""
        return [key.jwk for key in reversed(self._refresh())]

    def _refresh(self) -> list[Key]:
        # A receipt is signed after its event is stored, when it is too late to fail.
        with suppress(KeysUnusable):
            self._read()
        return self._keys

    def _read(self) -> None:
        try:
            if (changed := self._folder.stat().st_mtime_ns) == self._read_at:
                return
            keys = [Key(bytes.fromhex(file.read_text())) for file in self._files()]
        except FileNotFoundError:
            keys = []
        except (OSError, ValueError):
            raise KeysUnusable("A signing key in keys/ is damaged or cannot be read.") from None
        if not keys:
            raise KeysUnusable("The signing keys are missing from keys/.")
        self._keys = keys
        # A second change within one tick of the disk's clock would leave the time as it is.
        self._read_at = changed if time.time_ns() - changed > _TICK_NS else 0

    def _files(self) -> list[Path]:
        numbered = [file for file in self._folder.glob("*.key") if file.stem.isdecimal()]
        return sorted(numbered, key=lambda file: int(file.stem))

    def _create(self, number: int, secret: str) -> None:
        """Writes a key file atomically. If another process has written it first, that one stays."""
        with tempfile.NamedTemporaryFile("w", dir=self._folder) as partial:
            partial.write(secret + "\n")
            partial.flush()
            os.fsync(partial.fileno())
            try:
                os.link(partial.name, self._folder / f"{number}.key")
            except FileExistsError:
                return
        sync_folder(self._folder)
