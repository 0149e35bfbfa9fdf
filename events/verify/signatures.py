"""Checks the players' own signatures, and says whose moves the operator could not have made up."""

from collections.abc import Sequence
from dataclasses import dataclass

from events.event import Event
from events.match import Match, signing
from events.match.event_types.base import seat_of
from events.match.signing import UNSIGNED, Signed
from events.problem import Problem
from games.protocol import Seat, listed
from games.shapes import Json

# The events that a player sends from their seat during play.
SIGNED_TYPES = ("move.made", "proposal.made", "seat.resigned")


@dataclass
class SeatSigning:
    """Whether a seat's moves are signed, and whether a join receipt shows whose key that is."""

    seat: Seat
    signed: bool
    bound: bool


def is_sent_from_seat(event: Event) -> bool:
    return event["type"] in SIGNED_TYPES and event["actor"]["by"] == "player"


def signed_in(event: Event) -> Signed:
    """Returns the signature that an event holds. Only one that a player sent can hold any."""
    data = event["data"]
    return Signed(data.get("seen"), data.get("signature")) if is_sent_from_seat(event) else UNSIGNED


def fault(before: Match, event: Event) -> str | None:
    """Returns why an event cannot be its seat's own, or None."""
    if not is_sent_from_seat(event):
        return None
    seat, data, signed = seat_of(event), event["data"], signed_in(event)
    if before.seats[seat].signing_key is None:
        return None if signed == UNSIGNED else f"It is signed, but seat {seat} gave no key."
    if type(signed.seen) is not int or not isinstance(signed.signature, str):
        return f"Seat {seat} signs its moves, but this has no signature: its player never sent it."
    move = data.get("move") or data.get("kind") or signing.RESIGN
    try:
        signing.require_signature(before, seat, signed, data.get("decision"), move)
    except Problem:
        return f"Its signature is not that of seat {seat}'s key: its player never sent this."
    if not signing.is_fresh(before, seat, signed):
        return f"Its signature is used again or out of order: it was made at event {signed.seen}."
    return None


def signed_seats(match: Match, receipts: Sequence[Json]) -> list[SeatSigning]:
    """Describes each seat of a verified match. `receipts` must have been found to agree with it.

    Only the receipt of the join that stood counts. The server could have made an earlier holder
    leave, and joined again in their name with a key of its own.
    """
    joins = {each["seq"] for each in receipts if each.get("kind") == "join"}
    return [
        SeatSigning(
            seat, bool(held.signing_key), bool(held.signing_key) and held.joined_seq in joins
        )
        for seat, held in enumerate(match.seats)
    ]


def replaced_join(match: Match, receipts: Sequence[Json]) -> list[str]:
    """Warns of each receipt for a key that its seat was not played with."""
    return [
        f"That the player who joined in event {each['seq']} gave up seat {each['seat']}: leaving "
        "is not signed, and the seat was not played with that receipt's key."
        for each in receipts
        if each.get("kind") == "join"
        and each.get("signing_key") not in (None, match.seats[each["seat"]].signing_key)
    ]


def proved(seats: Sequence[SeatSigning]) -> list[str]:
    """Returns what the signatures prove, in sentences."""
    sentences = []
    if bound := [each.seat for each in seats if each.bound]:
        sentences.append(
            f"The operator could not have made up a move, proposal or resignation of "
            f"{_seats(bound)}: each is signed with the key in the join receipt that you gave."
        )
    if unbound := [each.seat for each in seats if each.signed and not each.bound]:
        sentences.append(
            f"Every move, proposal and resignation of {_seats(unbound)} is signed with the key "
            "that the log gives for that seat."
        )
    return sentences


def not_proved(match: Match, seats: Sequence[SeatSigning]) -> list[str]:
    """Returns what the signatures leave to the server's word, in sentences."""
    sentences = []
    if unsigned := [s.seat for s in seats if not s.signed and match.seats[s.seat].player]:
        sentences.append(f"Who sent the moves of {_seats(unsigned)}: they are not signed.")
    if unbound := [each.seat for each in seats if each.signed and not each.bound]:
        sentences.append(
            f"Whose key signed for {_seats(unbound)}: only the player's join receipt shows that."
        )
    if any(each.signed for each in seats):
        sentences.append(
            "That a seat which timed out had sent nothing: timeouts are still the server's word."
        )
    return sentences


def _seats(seats: Sequence[Seat]) -> str:
    return f"{'seat' if len(seats) == 1 else 'seats'} {listed([str(seat) for seat in seats])}"
