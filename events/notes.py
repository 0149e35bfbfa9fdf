"""What a match's side streams hold: talk, arbiters' looks and refused moves.

A note is stored as JSON, so each is a typed dict. Reading one back adds its `number`.
"""

from typing import Annotated, NotRequired, TypedDict

from events.fields import MoveJson, PlayerRef, Positive, SeatNumber, Seq, Timestamp, schema_name


class Note(TypedDict):
    seq: Annotated[Seq, "The match's latest event at the time."]
    at: Timestamp


class Numbered(TypedDict):
    number: Annotated[Positive, "Its place in the match's list, from 1 and with no gaps."]


class StoredMessage(Note):
    seat: Annotated[SeatNumber, "For a director who has no seat: the number after the last."]
    player: PlayerRef
    director: NotRequired[Annotated[bool, "True if it is from the tournament's director."]]
    text: Annotated[str, "Written by a player: show it as text, never as markup."]
    removed: NotRequired[Annotated[bool, "True if it has been removed. `text` is then empty."]]


class Message(Numbered, StoredMessage):
    """Something said at the table."""


# `as` is a Python keyword, so it cannot be written in a class.
_As = TypedDict("_As", {"as": Annotated[str, "A seat's number, `spectator` or `referee`."]})


class StoredLook(Note, _As):
    player: Annotated[PlayerRef, "The arbiter."]


@schema_name("Look")
class ArbiterLook(Numbered, StoredLook):
    """An arbiter's look at a match in play."""


class SentWith(TypedDict):
    """The token that a request came with, as it was then. It may have been revoked since."""

    token_id: str
    name: Annotated[str, "Chosen by the player: show it as text, never as markup. Empty if erased."]


class RefusedMove(Note):
    """A move that the referee turned down."""

    seat: SeatNumber
    decision: str | None
    move: Annotated[
        MoveJson | None, "Null if it was too long to keep, or was no move of this game."
    ]
    code: Annotated[str, "The problem's code."]
    rule: str | None
    detail: str
    received_at: NotRequired[Annotated[Timestamp, "When the server had the whole request."]]
    sent_with: NotRequired[Annotated[SentWith | None, "Null except for that seat and arbiters."]]
    sent: NotRequired[
        Annotated[str, "With `invalid`: the start of the body, without its `signature`, as JSON."]
    ]
