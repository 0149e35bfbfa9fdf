"""Checks a receipt against its match's log."""

import base64
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from events.event import Event, canonical
from events.match import Match
from events.match.chance import SeededChance
from events.proof.keyring import base64url, thumbprint
from games.protocol import OfferClosed, OfferRepeated, Refusal, Table
from games.shapes import Json, load_move

Finding = Literal["agrees", "contradicts", "unsigned", "other-match"]
Keys = dict[str, VerifyKey]
# Looks up an event by its `seq`, together with the match just after it.
Place = Callable[[int], tuple[Event, Match] | None]


class Check(NamedTuple):
    finding: Finding
    detail: str


def public_keys(jwks: Iterable[Any]) -> Keys:
    """Returns the valid Ed25519 keys by thumbprint, ignoring the `kid` that they claim."""
    keys = {}
    for jwk in jwks:
        with suppress(KeyError, TypeError, ValueError):
            keys[thumbprint(jwk["x"])] = VerifyKey(_decoded(jwk["x"]))
    return keys


def has_unknown_key(receipt: Json, keys: Keys) -> bool:
    return isinstance(receipt.get("key_id"), str) and receipt["key_id"] not in keys


def signature_fault(receipt: Json, keys: Keys) -> str | None:
    """Returns what is wrong with the signature, as the end of a sentence, or None."""
    key = keys.get(str(receipt.get("key_id")))
    if key is None:
        return "is signed with a key that is not among the server's"
    try:
        signed = canonical({name: value for name, value in receipt.items() if name != "signature"})
        key.verify(signed, _decoded(receipt["signature"]))
    except (CryptoError, KeyError, TypeError, ValueError):
        return "has a bad signature"
    return None


def check(receipt: Json, match: Match, keys: Keys, place: Place) -> Check:
    """Returns whether the receipt is validly signed and agrees with the log, and why."""
    if fault := signature_fault(receipt, keys):
        return Check("unsigned", f"The receipt {fault}, so it proves nothing.")
    if receipt.get("match") != match.id:
        return Check("other-match", "The receipt is of another match.")
    seq = receipt.get("seq")
    found = place(seq) if type(seq) is int and seq > 0 else None
    lacking = f"The server signed for event {seq}, which the log lacks."
    if fault := _disagreement(receipt, *found) if found else lacking:
        restores = [each for each in match.restores if type(seq) is int and each <= seq]
        lost = f" The restore from a backup in event {restores[-1]} lost it." if restores else ""
        return Check("contradicts", fault + lost)
    return Check("agrees", f"The receipt agrees with event {seq}.")


def _disagreement(receipt: Json, event: Event, match: Match) -> str | None:
    data, seat = event["data"], event["actor"]["seat"]
    logged: Json = {}
    if receipt.get("kind") == "move":
        logged = {"move": data.get("move"), "decision": data.get("decision"), "seat": seat}
    elif receipt.get("kind") == "join":
        logged = {
            "entropy": data.get("entropy"),
            "commitment": match.terms.commitment,
            "seat": seat,
        }
    for name, value in (logged | {"hash": event["hash"], "at": event["at"]}).items():
        if receipt.get(name) != value:
            return f"The server signed a receipt with another `{name}` than the log has here."
    if receipt.get("code") == "illegal-move" and _is_legal(receipt, match):
        return "The server signed a refusal of a move that was legal here."
    return None


def _is_legal(refused: Json, match: Match) -> bool:
    seat, move = refused["seat"], load_move(match.game, refused["move"])
    if match.status != "playing" or not (move.anytime or seat in match.decisions):
        return False
    try:
        match.game.decide(Table(match.state.copy(), SeededChance(match.key)), seat, move)
    except (Refusal, OfferClosed, OfferRepeated):
        return False
    return True


def _decoded(text: str) -> bytes:
    raw = base64.urlsafe_b64decode(text + "==")
    if base64url(raw) != text:
        raise ValueError("not unpadded base64url")
    return raw
