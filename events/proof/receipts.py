"""Signed statements about the log. A server that rewrites history contradicts them."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from events.event import Event, canonical
from events.fields import Hex32, MatchId, MoveJson, SeatNumber, Seq, Timestamp, public
from events.match import Match
from events.match.event_types.base import seat_of
from events.match.seat_state import SigningKey
from events.match.terms import Commitment
from events.proof.keyring import Key
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json


@dataclass
class Receipt:
    """What every receipt says. Each subclass is one `kind`, and goes into the spec."""

    kind: ClassVar[str]

    match: MatchId
    seq: Annotated[Seq, "The event that it speaks of."]
    hash: Annotated[Hex32, "That event's hash."]
    at: Annotated[Timestamp, "That event's time."]
    key_id: Annotated[str, "The signing key's `kid` in /v1/keys."] = field(init=False)
    signature: Annotated[
        str, "Ed25519, in unpadded base64url, over the other fields in RFC 8785 form."
    ] = field(init=False)

    def signed(self, key: Key) -> Json:
        """Returns it as a dict with its signature: only a dict's keys are sorted for signing."""
        fields = {"kind": self.kind, **vars(self), "key_id": key.id}
        if not fields.get("signing_key"):
            fields.pop("signing_key", None)
        fields["signature"] = key.sign(canonical(fields))
        return fields


@dataclass
class HeadReceipt(Receipt):
    """The log had reached this event."""

    kind = "head"


@dataclass
class MoveReceipt(Receipt):
    """This move is in the log."""

    kind = "move"

    seat: SeatNumber
    decision: str | None
    move: MoveJson


@dataclass
class RefusalReceipt(Receipt):
    """This move was refused while the log stood at this event."""

    kind = "refusal"

    seat: SeatNumber
    decision: str | None
    move: MoveJson
    code: Annotated[str, "The problem's code."]
    received_at: Timestamp = public(
        "When the server had the whole request. Release 1 left it out.", since=2
    )


@dataclass
class JoinReceipt(Receipt):
    """This seat gave this entropy, after the server had committed to its seed."""

    kind = "join"

    seat: SeatNumber
    commitment: Commitment
    entropy: Hex32 | None
    signing_key: SigningKey | None = public("If the seat gave one.", default=None, since=2)


def for_move(key: Key, event: Event) -> Json:
    data = event["data"]
    return MoveReceipt(*_place(event), seat_of(event), data["decision"], data["move"]).signed(key)


def for_join(key: Key, match: Match, event: Event) -> Json:
    given = event["data"]["entropy"], event["data"].get("signing_key")
    return JoinReceipt(*_place(event), seat_of(event), match.terms.commitment, *given).signed(key)


def for_refusal(
    key: Key,
    match: Match,
    seat: Seat,
    decision: str | None,
    move: Json,
    code: str,
    received_at: int,
) -> Json:
    return RefusalReceipt(*_head(match), seat, decision, move, code, stamp(received_at)).signed(key)


def for_head(key: Key, match: Match) -> Json:
    return HeadReceipt(*_head(match)).signed(key)


def for_event(key: Key, event: Event) -> Json:
    """Returns a receipt that the log had reached an event, which may no longer be its latest."""
    return HeadReceipt(*_place(event)).signed(key)


def _place(event: Event) -> tuple[str, int, str, str]:
    return event["match"], event["seq"], event["hash"], event["at"]


def _head(match: Match) -> tuple[str, int, str, str]:
    return match.id, match.seq, match.hash, stamp(match.at)
