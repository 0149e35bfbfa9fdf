"""Seats that sign: what a signature covers, and when it is good. Pure."""

from typing import NamedTuple

from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from events import base64url
from events.event import canonical
from events.match.seat_state import SigningKey
from events.match.state import Match
from events.problem import invalid
from games.protocol import Seat
from games.shapes import Json

RESIGN = "resign"


class Signed(NamedTuple):
    """What a seat that signs adds to a move, a proposal or a resignation."""

    seen: int | None = None
    signature: str | None = None


UNSIGNED = Signed()


def signing_key(x: str) -> SigningKey:
    """Returns the key with this `x`. Raises `invalid` if it is weak or not in canonical form.

    Anyone can sign for a key of small order, so its owner could disown every move.
    """
    raw = _decoded(x, 32)
    if raw is None or not crypto_core_ed25519_is_valid_point(raw):
        detail = "Must be an Ed25519 public key of prime order, as 32 bytes in unpadded base64url."
        raise invalid("signing_key.x", detail)
    return {"kty": "OKP", "crv": "Ed25519", "x": x}


def require_signature(
    match: Match, seat: Seat, signed: Signed, decision: str | None, move: Json | str
) -> None:
    """Raises `invalid` unless the seat's key has signed this, or it has no key and none is sent."""
    key = match.seats[seat].signing_key
    if key is None:
        if signed != UNSIGNED:
            detail = "This seat joined with no `signing_key`. Leave out `seen` and `signature`."
            raise invalid("seen" if signed.signature is None else "signature", detail)
        return
    if signed.signature is None or signed.seen is None:
        detail = "This seat joined with a `signing_key`, so send both `seen` and `signature`."
        raise invalid("signature" if signed.signature is None else "seen", detail)
    said = {"match": match.id, "seat": seat, "seen": signed.seen, "decision": decision}
    if not _verifies(key, canonical(said | {"move": move}), signed.signature):
        raise invalid(
            "signature",
            "It is not that of this seat's key, in unpadded base64url, over the RFC 8785 form of "
            "{match, seat, seen, decision, move}.",
        )


def is_fresh(match: Match, seat: Seat, signed: Signed) -> bool:
    """Whether `seen` is in the log, and not before the seat's last signed event.

    An event comes after the `seen` that it was signed with, so no signature is fresh twice.
    """
    return signed.seen is None or max(1, match.seats[seat].signed_seq) <= signed.seen <= match.seq


def require_fresh(match: Match, seat: Seat, signed: Signed) -> None:
    if not is_fresh(match, seat, signed):
        oldest = max(1, match.seats[seat].signed_seq)
        raise invalid(
            "seen",
            f"Must be from {oldest} to {match.seq}: the `seq` of a view no older than your last "
            "move or proposal. Read the view, and sign again.",
        )


def _verifies(key: SigningKey, message: bytes, signature: str) -> bool:
    try:
        VerifyKey(_decoded(key["x"], 32) or b"").verify(message, _decoded(signature, 64) or b"")
    except (CryptoError, ValueError):
        return False
    return True


def _decoded(text: str, length: int) -> bytes | None:
    """Returns so many bytes, if the text is their one form in unpadded base64url."""
    try:
        raw = base64url.decode(text)
    except ValueError:
        return None
    return raw if len(raw) == length else None
