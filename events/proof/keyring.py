"""The server's signing keys, kept in files outside Redis. The newest one signs."""

import base64
import hashlib
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from nacl.signing import SigningKey

from events.event import canonical
from events.fields import schema_name
from games.shapes import Json

_TICK_NS = 50_000_000


def base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def thumbprint(x: str) -> str:
    """The RFC 7638 thumbprint of an Ed25519 public key."""
    required = {"crv": "Ed25519", "kty": "OKP", "x": x}
    return base64url(hashlib.sha256(canonical(required)).digest())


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


class Key:
    """An Ed25519 signing key. `jwk` is its public half."""

    def __init__(self, secret: bytes) -> None:
        self._signer = SigningKey(secret)
        x = base64url(bytes(self._signer.verify_key))
        self.id = thumbprint(x)
        self.jwk: Json = vars(PublicKey(x=x, kid=self.id))

    def sign(self, message: bytes) -> str:
        return base64url(self._signer.sign(message).signature)


def _new_secret() -> str:
    return bytes(SigningKey.generate()).hex()


class Keyring:
    """The keys in a folder, where `N.key` holds key N's 32 secret bytes in hex."""

    def __init__(self, folder: Path, secrets: list[str] | None = None) -> None:
        """Adds `secrets` to the folder, and makes a first key if there is still none."""
        self._folder = folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._add_missing(secrets or [])
        if not self._files():
            self._create(1, _new_secret())
        self._keys: list[Key] = []
        self._read_at = 0
        self._refresh()

    @property
    def current(self) -> Key:
        return self._refresh()[-1]

    def rotate(self) -> Key:
        """Adds a key, with which every process on this folder signs from now on."""
        self._add_missing([_new_secret()])
        return self.current

    def secrets(self) -> list[str]:
        """Returns every secret key in hex, oldest first."""
        return [file.read_text().strip() for file in self._files()]

    def _add_missing(self, secrets: list[str]) -> None:
        for secret in secrets:
            while secret not in self.secrets():
                self._create(max((int(file.stem) for file in self._files()), default=0) + 1, secret)
        self._read_at = 0

    def public(self) -> list[Json]:
        """Returns the public keys, newest first. Retired ones stay, so old receipts verify."""
        return [key.jwk for key in reversed(self._refresh())]

    def _refresh(self) -> list[Key]:
        changed = self._folder.stat().st_mtime_ns
        if changed != self._read_at:
            self._keys = [Key(bytes.fromhex(file.read_text())) for file in self._files()]
            # A second change within one tick of the disk's clock would leave the time as it is.
            self._read_at = changed if time.time_ns() - changed > _TICK_NS else 0
        return self._keys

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
        folder = os.open(self._folder, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
