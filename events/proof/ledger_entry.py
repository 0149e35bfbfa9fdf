"""What the ledger says of a match. It follows from the log alone, so anyone can make it again."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from events.fields import Count, Format, Hex32, MatchId, SeatNumber, Seq, Timestamp
from events.match import Match
from events.match.event_types.results import MatchResult
from events.match.seat_state import SeatState, SeatStatus
from events.match.state import Status
from events.match.terms import BotLevel, RulesVersion, SeatKind
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json


class LedgerSeat(TypedDict):
    """A seat, as the ledger has it."""

    seat: SeatNumber
    kind: Annotated[Literal["player", SeatKind], "An empty seat keeps the kind asked for."]
    status: SeatStatus
    player: NotRequired[Annotated[str, "The id of the player who holds it."]]
    level: NotRequired[BotLevel]


class LedgerEntry(TypedDict):
    """A match that is over, as of one event. A leaf of the tree is its RFC 8785 form.

    Of a match that is not public it has only `index`, `match_hash` and `hash`.
    """

    index: Annotated[Count, "Its place in the ledger, from 0 and with no gaps."]
    hash: Annotated[Hex32, "The event's hash."]
    match_hash: NotRequired[Annotated[Hex32, "The SHA-256 of the match's id, if it is not public."]]
    match: NotRequired[MatchId]
    seq: NotRequired[Annotated[Seq, "The event."]]
    at: NotRequired[Annotated[Timestamp, "The event's time."]]
    game: NotRequired[str]
    rules_version: NotRequired[RulesVersion]
    options: NotRequired[Json]
    status: NotRequired[Status]
    seats: NotRequired[Sequence[LedgerSeat]]
    teams: NotRequired[
        Annotated[
            Sequence[Sequence[SeatNumber]],
            "The seats that won or lost together, or each alone. Empty if it never started.",
        ]
    ]
    finished_seq: NotRequired[Annotated[Seq | None, "The event that first gave it a result."]]
    result: NotRequired[Annotated[Json, Format(schema=MatchResult)] | None]
    rated: NotRequired[bool]
    tournament: NotRequired[str | None]
    practice: NotRequired[bool]
    person_moved: NotRequired[Annotated[bool, "Whether any person made a move."]]


def entry_for(match: Match, index: int) -> LedgerEntry:
    """Returns the entry of a match as it stands. It has ids, and never names."""
    terms = match.terms
    if terms.visibility != "public":
        return {"index": index, "match_hash": match_hash(match.id), "hash": match.hash}
    return {
        "index": index,
        "match": match.id,
        "seq": match.seq,
        "hash": match.hash,
        "at": stamp(match.at),
        "game": terms.game,
        "rules_version": terms.rules_version,
        "options": terms.options,
        "status": match.status,
        "seats": [_seat(*each) for each in enumerate(match.seats)],
        "teams": _teams(match),
        "finished_seq": match.finished_seq,
        "result": match.result,
        "rated": terms.rated,
        "tournament": terms.tournament,
        "practice": match.practice,
        "person_moved": match.person_moved,
    }


def match_hash(match_id: str) -> str:
    return hashlib.sha256(match_id.encode(errors="replace")).hexdigest()


def match_hash_in(entry: LedgerEntry) -> str:
    """Returns the hash of the id of an entry's match, whether or not that is public."""
    return entry["match_hash"] if "match_hash" in entry else match_hash(entry["match"])


def _teams(match: Match) -> list[list[Seat]]:
    if match.state is None:
        return []
    sides = [sorted(side) for side in match.game.sides(match.state, len(match.seats))]
    # A game leaves out the sides that its rules have put out.
    out = [[seat] for seat in range(len(match.seats)) if not any(seat in side for side in sides)]
    return sorted(sides + out)


def _seat(seat: Seat, state: SeatState) -> LedgerSeat:
    if state.is_bot:
        return {"seat": seat, "kind": "bot", "status": state.status, "level": str(state.plan.level)}
    if state.player:
        return {"seat": seat, "kind": "player", "status": state.status, "player": state.player}
    return {"seat": seat, "kind": state.plan.kind, "status": state.status}
