"""Checks a receipt against its match's log."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from events import base64url
from events.event import Event, canonical
from events.match import Match
from events.match.chance import SeededChance
from events.match.decisions import opened_by
from events.proof.keyring import thumbprint
from events.times import millis
from games.protocol import OfferClosed, OfferRepeated, Refusal, Table
from games.shapes import Json, load_move

Finding = Literal["agrees", "contradicts", "unsigned", "other-match"]
Keys = dict[str, VerifyKey]
# Looks up an event by its `seq`, together with the match just after it.
Place = Callable[[int], tuple[Event, Match] | None]
# Gives the events from one `seq` to another, both included.
Between = Callable[[int, int], Iterable[Event]]


class Check(NamedTuple):
    finding: Finding
    detail: str


def public_keys(jwks: Iterable[Any]) -> Keys:
    """Returns the valid Ed25519 keys by thumbprint, ignoring the `kid` that they claim."""
    keys = {}
    for jwk in jwks:
        with suppress(KeyError, TypeError, ValueError):
            keys[thumbprint(jwk["x"])] = VerifyKey(base64url.decode(jwk["x"]))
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
        key.verify(signed, base64url.decode(receipt["signature"]))
    except (CryptoError, KeyError, TypeError, ValueError):
        return "has a bad signature"
    return None


def check(receipt: Json, match: Match, keys: Keys, place: Place, between: Between) -> Check:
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
    timing = arrival(receipt, between)
    if timing and timing.finding == "contradicts":
        return timing
    return Check(
        "agrees", f"The receipt agrees with event {seq}. {timing.detail if timing else ''}".strip()
    )


def arrival(receipt: Json, between: Between) -> Check | None:
    """Holds a refusal's `received_at` against its decision's deadline, if it has both.

    The receipt must otherwise agree with the log. A move that was in time and still timed out is
    the server's fault. That need not be a lie: a move can be held up inside an honest server until
    the timeout has gone in.
    """
    decision, received_at = receipt.get("decision"), receipt.get("received_at")
    opening = opened_by(decision) if isinstance(decision, str) else None
    if receipt.get("kind") != "refusal" or not (opening and isinstance(received_at, str)):
        return None
    deadline, timeout = None, None
    for event in between(opening, receipt["seq"]):
        for asked in event["data"].get("asked", ()):
            # A credit for an outage lists the decision again, with a later deadline.
            deadline = asked["deadline"] if asked["decision"] == decision else deadline
        if event["data"].get("decision") == decision:
            timeout = event["seq"] if event["actor"]["by"] == "timeout" else None
            break
    if deadline is None:
        return None
    spare_ms = millis(deadline) - millis(received_at)
    arrived = (
        f"The refused move for decision {decision} arrived {abs(spare_ms) / 1000:,.3f} s "
        f"{'before' if spare_ms > 0 else 'after'} its deadline"
    )
    if spare_ms > 0 and timeout:
        fault = "That is the server's fault: it held the move up, or ignored it."
        return Check("contradicts", f"{arrived}, yet event {timeout} timed it out. {fault}")
    return Check("agrees", f"{arrived}.")


def _disagreement(receipt: Json, event: Event, match: Match) -> str | None:
    data, seat = event["data"], event["actor"]["seat"]
    logged: Json = {}
    if receipt.get("kind") == "move":
        logged = {"move": data.get("move"), "decision": data.get("decision"), "seat": seat}
    elif receipt.get("kind") == "join":
        logged = {
            "entropy": data.get("entropy"),
            "signing_key": data.get("signing_key"),
            "commitment": match.terms.commitment,
            "seat": seat,
        }
    for name, value in (logged | {"hash": event["hash"], "at": event["at"]}).items():
        if receipt.get(name) != value:
            return f"The server signed a receipt with another `{name}` than the log has here."
    if receipt.get("code") == "illegal-move" and _is_legal(receipt, match):
        return "The server signed a refusal of a move that was legal here."
    if receipt.get("code") == "decision-closed" and _is_open(receipt, match):
        return "The server signed that a decision was closed, but it was open and the move legal."
    return None


def _is_open(refused: Json, match: Match) -> bool:
    seat = refused["seat"]
    standing = match.decisions.get(seat)
    if standing is None or standing.id != refused["decision"] or match.paused:
        return False
    return match.seats[seat].status == "playing" and _is_legal(refused, match)


def _is_legal(refused: Json, match: Match) -> bool:
    seat, move = refused["seat"], load_move(match.game, refused["move"])
    if match.status != "playing" or not (move.anytime or seat in match.decisions):
        return False
    try:
        match.game.decide(Table(match.state.copy(), SeededChance(match.key)), seat, move)
    except (Refusal, OfferClosed, OfferRepeated):
        return False
    return True
