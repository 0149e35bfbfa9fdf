"""A notification as clients get it, and as it is handed to the store."""

from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from events.fields import Format, MatchId, PlayerRef, Positive, SeatNumber, Seq, Timestamp
from events.match.event_types.proposals import ProposalKind
from events.match.event_types.results import MatchResult
from games.shapes import Json

NotificationType = Literal[
    "invitation",
    "declined",
    "started",
    "turn",
    "offer",
    "talk",
    "finished",
    "cancelled",
    "rematch",
    "dispute",
    "ruling",
    "pairing",
    "account",
]


class Notification(TypedDict):
    """Something that a player would want to hear of. It holds nothing hidden."""

    id: Annotated[Positive, "A player's ids rise, with gaps. Send the last as `after`."]
    type: NotificationType
    at: Timestamp
    match: Annotated[MatchId | None, "Null if it is about no match."]
    text: Annotated[str, "It may hold a player's name: show it as text, never as markup."]
    game: NotRequired[str]
    tournament: NotRequired[Annotated[str, "The id of the tournament that it is about."]]
    round: NotRequired[Annotated[Positive, "With a `pairing` that has no match."]]
    seq: NotRequired[Annotated[Seq, "The match's latest event at the time."]]
    sender: NotRequired[Annotated[PlayerRef, "The player who caused it."]]
    seat: NotRequired[Annotated[SeatNumber, "Your seat, if you have one."]]
    decision: NotRequired[Annotated[str, "With `turn`: the decision's id."]]
    deadline: NotRequired[Annotated[Timestamp, "By when to move, or to join."]]
    proposal: NotRequired[Annotated[ProposalKind, "With an `offer` to pause or abandon."]]
    message: NotRequired[Annotated[Positive, "With `talk`: the latest message's number."]]
    dispute: NotRequired[Annotated[str, "With `dispute` and `ruling`: the dispute's id."]]
    result: NotRequired[
        Annotated[Json, Format(schema=MatchResult), "With `finished`, and a `ruling` that sets it."]
    ]


class Notice(NamedTuple):
    """A notification to be added. A player has at most one in each `slot`.

    It replaces the one in its slot, unless that has a higher `order` or the same `version`. So
    adding one twice, or late, does nothing.
    """

    player: str
    slot: str
    # The notification's fields, but for `id` and `at`. With a `sender`, which is an id, `text` is
    # what follows that player's name. Names are not stored, since they change and can be erased.
    fields: Json
    order: int = 0
    version: str = ""
