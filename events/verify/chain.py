"""Checks that a log is one unbroken chain, up to its signed head: a match's or a tournament's."""

from collections.abc import Container

from events.event import KNOWN_VERSIONS, hash_of
from events.verify.parsing import Export, Unreadable
from events.verify.receipts import Keys, signature_fault
from events.verify.redecide import Unsound
from games.protocol import counted

# What the rules can raise when a file holds data of the wrong shape.
MALFORMED_DATA_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
SIGNER_NOT_CHECKED = "Who signed it: the signer was not checked. Give --keys."


def malformed(error: Exception) -> Unsound:
    """Returns the fault of an event that has raised one of `MALFORMED_DATA_ERRORS`."""
    return Unsound(f"It is malformed ({type(error).__name__}: {error!s:.80}).")


def chain_proved(events: int, trusted: bool) -> str:
    """Says what a checked chain and head prove. `trusted` is whether the reader gave the keys."""
    signer = "one of the keys given" if trusted else "a key that the file itself lists"
    return f"The chain of {counted(events, 'event')} is whole, and its head is signed by {signer}."


def check_link(export: Export, seq: int, previous: str, known_types: Container[str]) -> None:
    """Raises Unsound unless the event in this place follows the hash `previous`."""
    [event] = export.between(seq, seq)
    if event.get("hash") != hash_of(event):
        raise Unsound("It has been edited: its hash is not that of its contents.")
    if event["seq"] != seq:
        raise Unsound(f"It is missing or has been moved: event {event['seq']} is in its place.")
    if event["prev"] != previous:
        raise Unsound("It does not follow the event before it: the chain is broken.")
    if event["match"] != export.match:
        raise Unsound("It is of another match than the header names.")
    if event["v"] not in KNOWN_VERSIONS or event["type"] not in known_types:
        raise Unreadable(f"Event {seq} is of an unknown version or type. Upgrade Hustings.")


def head_fault(export: Export, keys: Keys) -> tuple[int, str] | None:
    """Returns the `seq` at which a checked chain parts from its signed head, and how, or None."""
    head, last, seq = export.head, export.events[-1], len(export.events)
    if fault := signature_fault(head, keys):
        return seq, f"The head {fault}."
    if type(head.get("seq")) is int and head["seq"] != seq:
        what = "is missing" if head["seq"] > seq else "is not signed for"
        why = f"It {what}: the signed head is of event {head['seq']}."
        return max(1, min(head["seq"], seq) + 1), why
    if head.get("kind") != "head" or any(
        head.get(name) != last[name] for name in ("match", "seq", "hash", "at")
    ):
        return seq, "The signed head is of another log: this one has been rewritten."
    return None
