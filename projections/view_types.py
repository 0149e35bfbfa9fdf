"""The fields of a view, which `views` builds.

They are typed dicts, because a view is stored as JSON and sent without being rebuilt.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from events.event import Envelope
from events.fields import (
    Count,
    Format,
    Hex32,
    MatchId,
    OptionsJson,
    PlayerRef,
    SeatNumber,
    Seq,
    Timestamp,
    schema_name,
)
from events.match.event_types.proposals import ProposalKind
from events.match.event_types.results import MatchResult
from events.match.seat_state import SeatStatus
from events.match.state import Status
from events.match.terms import BotLevel, Clock, Commitment, RulesVersion, SeatKind, Visibility
from games.protocol import Move
from games.shapes import Json


@schema_name("Seat")
class SeatView(TypedDict):
    """A seat, and whoever is in it."""

    seat: SeatNumber
    kind: Annotated[Literal["player", SeatKind], "An empty seat keeps the kind asked for."]
    status: SeatStatus
    player: NotRequired[Annotated[PlayerRef, "Who holds it, or whom it is kept for."]]
    level: NotRequired[BotLevel]
    bank_ms: NotRequired[Annotated[Count, "A player's spare time left."]]
    entropy_given: NotRequired[Annotated[bool, "Whether its player added entropy on joining."]]
    signs: NotRequired[Annotated[bool, "True if its player joined with a `signing_key`."]]
    declined: NotRequired[Annotated[bool, "Whether the invited player has turned it down."]]
    code: NotRequired[
        Annotated[str, "An empty `link` seat's one-use code, shown only to the creator."]
    ]


class Awaited(TypedDict):
    """A seat that has a decision to answer."""

    seat: SeatNumber
    deadline: Timestamp


class Proposal(TypedDict):
    """A seat's proposal, on which the others have not all agreed."""

    seat: SeatNumber
    kind: ProposalKind


class Summary(TypedDict):
    """What is the same for every viewer of a match, without the table."""

    id: MatchId
    game: str
    rules_version: RulesVersion
    status: Status
    seq: Annotated[Seq, "The latest event that this includes."]
    commitment: Commitment
    practice: Annotated[
        bool, "Whether its creator chose the seed, or it is a fork or was restored."
    ]
    options: OptionsJson
    clock: Clock
    visibility: Visibility
    tags: Sequence[str]
    bot_delay_ms: Annotated[Count, "How long bots wait before they move."]
    rematch_of: Annotated[str | None, "The match that this one follows."]
    fork_of: Annotated[str | None, "The match from whose position this one plays on."]
    fork_at: Annotated[Seq | None, "With `fork_of`: the `seq` of that position."]
    rated: Annotated[bool, "Whether it counts for ratings."]
    tournament: Annotated[str | None, "The tournament that it is part of."]
    seek: Annotated[bool, "Whether the server made it for players' seeks."]
    created_by: Annotated[str, "The creator's id."]
    created_at: Timestamp
    join_by: Annotated[
        Timestamp | None, "The creator's deadline to join, as outages have moved it."
    ]
    started_at: Timestamp | None
    finished_at: Annotated[Timestamp | None, "When it finished, or was cancelled."]
    seats: list[SeatView]
    waiting_for: list[Awaited]
    paused: Annotated[bool, "While it is true no clock runs, and `decision` is null."]
    resumes_at: Annotated[Timestamp | None, "When the pause ends, if no player ends it sooner."]
    proposals: list[Proposal]
    result: Annotated[Json, Format(schema=MatchResult)] | None


@schema_name("{game}MatchSummary")
class MatchSummary(Summary):
    """A view without the table and the choices."""

    you: Annotated[Count | None, "The viewer's seat."]


@schema_name("{game}Choice")
class Choice(TypedDict):
    """A legal move, which can be sent as it is."""

    label: Annotated[str, "The move in words."]
    move: Move


@schema_name("{game}Decision")
class DecisionView(TypedDict):
    """A question to one seat. It keeps its `id` until it is answered or closed."""

    id: Annotated[str, "Opaque. Send it with the move."]
    kind: Annotated[str, "`turn`, or another of the game's own words."]
    prompt: Annotated[str, "The question in words."]
    deadline: Annotated[Timestamp, "When the default move is played. It includes the seat's bank."]
    complete: Annotated[bool, "False if there are legal moves beyond those listed."]
    choices: Annotated[list[Choice], Format(min_items=1)]


@schema_name("{game}View")
class View(MatchSummary):
    """A match as one viewer may see it."""

    state: Annotated[
        object | None, Format(schema="{game}State"), "The table. Null until the match starts."
    ]
    decision: Annotated[DecisionView | None, "What the viewer has to answer."]
    anytime: Annotated[list[Choice], "Some moves to send without a `decision`."]
    rematch: NotRequired[Annotated[str | None, "Once finished: its rematch, if one is on offer."]]


@schema_name("Event")
class ServedEvent(Envelope):
    """An event, as one viewer may see it."""

    salt: NotRequired[Annotated[Hex32, "Only in the whole log of a match that is over."]]
    text: Annotated[str, "What happened, in words. It is not stored or hashed."]
