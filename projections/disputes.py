"""Disputes as their readers see them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict, cast

from events.event import Event
from events.fields import Hex32, MatchId, PlayerRef, SeatNumber, Seq, Timestamp, schema_name
from events.match import Match
from events.match.disputes import dispute_id
from events.match.event_types.base import seat_of
from events.match.event_types.disputes import WORDS, Dispute, Remedy, Verdict
from events.match.state import OVER
from events.match.terms import SeatKind
from events.verify.receipts import Finding
from games.shapes import Json
from projections.view_types import SeatView, Summary
from projections.viewer import SPECTATOR, may_see, own_viewer

_Reason = Annotated[
    str | None,
    "Show it as text, never as markup. During play, null for all but its author and the arbiters.",
]
_WITHHELD = "During play, null for all but its author and the arbiters."


class RulingOutline(TypedDict):
    """What the log says of a ruling."""

    seq: Annotated[Seq, "The event that records it."]
    at: Timestamp
    player: Annotated[PlayerRef, "The arbiter."]
    verdict: Verdict
    remedy: Remedy
    winners: Annotated[list[SeatNumber] | None, "With `set_result`. Empty for a draw."]
    replaced_by: Annotated[
        Seq | None, "The `seq` of the next ruling with a remedy, if that replaced this one's."
    ]
    words: Annotated[Hex32, WORDS]


class ReplyOutline(TypedDict):
    """What the log says of a reply."""

    seq: Annotated[Seq, "The event that records it."]
    at: Timestamp
    seat: SeatNumber
    player: Annotated[PlayerRef, "Who replied."]
    words: Annotated[Hex32, WORDS]


class Filing(TypedDict):
    """What the log says of a dispute, apart from its replies and its ruling."""

    id: str
    match: MatchId
    seq: Annotated[Seq, "The event disputed."]
    seat: SeatNumber
    player: Annotated[PlayerRef, "Who filed it."]
    status: Literal["open", Verdict]
    filed_seq: Annotated[Seq, "The event that records the filing."]
    filed_at: Timestamp
    words: Annotated[Hex32, WORDS]


class Outline(Filing):
    """A dispute as its match's row stores it."""

    replies: list[ReplyOutline]
    ruling: RulingOutline | None


class Statement(TypedDict):
    """What a player or an arbiter wrote."""

    reason: _Reason
    salt: Annotated[Hex32 | None, _WITHHELD]
    erased: Annotated[bool, "If true, `reason`, `salt` and any `receipts` are null for good."]


@schema_name("DisputeReply")
class Reply(ReplyOutline, Statement):
    """Another seat's answer to a dispute."""


class Ruling(RulingOutline, Statement):
    """An arbiter's answer to a dispute."""


@dataclass
class CheckedReceipt:
    """A receipt, compared with the log when the dispute was filed."""

    receipt: Annotated[Json, "As it was sent."]
    finding: Finding
    detail: Annotated[str, "The finding in words."]


class DisputeSeat(TypedDict):
    """A seat of the disputed match."""

    seat: SeatNumber
    kind: Annotated[Literal["player", SeatKind], "An empty seat keeps the kind asked for."]
    player: NotRequired[Annotated[PlayerRef, "Who holds it."]]


@schema_name("Dispute")
class DisputeView(Filing, Statement):
    """A player's objection to one event."""

    game: str
    seats: list[DisputeSeat]
    match_readable: Annotated[
        bool, "Whether you can read the match: as anyone who may see it, or to hear this dispute."
    ]
    receipts: Annotated[list[CheckedReceipt] | None, _WITHHELD]
    replies: Annotated[list[Reply], "Oldest first."]
    ruling: Ruling | None


def outlines(match: Match) -> list[Outline]:
    """Returns all that the log says of each dispute. `worded` adds what was written."""
    return _with_replacements([_outline(each) for each in match.disputes.values()])


def outline(match: Match, filed: int) -> Outline:
    return next(each for each in outlines(match) if each["filed_seq"] == filed)


def stored_outlines(row: Json) -> list[Outline]:
    """Returns the disputes in a match's row, which release 1 may have made."""
    stored: list[Json] = row.get("disputes", [])
    return _with_replacements([cast(Outline, {"replies": []} | each) for each in stored])


def _outline(dispute: Dispute) -> Outline:
    filed, ruled, replies = dispute
    return {
        "id": dispute_id(filed),
        "match": filed["match"],
        "seq": filed["data"]["disputed"],
        "seat": seat_of(filed),
        "player": filed["data"]["player"],
        "status": ruled["data"]["verdict"] if ruled else "open",
        "filed_seq": filed["seq"],
        "filed_at": filed["at"],
        "words": filed["data"]["words"],
        "replies": [_reply_outline(each) for each in replies],
        "ruling": _ruling_outline(ruled) if ruled else None,
    }


def _reply_outline(replied: Event) -> ReplyOutline:
    return {
        "seq": replied["seq"],
        "at": replied["at"],
        "seat": seat_of(replied),
        "player": replied["data"]["player"],
        "words": replied["data"]["words"],
    }


def _ruling_outline(ruled: Event) -> RulingOutline:
    data = ruled["data"]
    return {
        "seq": ruled["seq"],
        "at": ruled["at"],
        "player": data["player"],
        "verdict": data["verdict"],
        "remedy": data["remedy"],
        "winners": data.get("winners"),
        "replaced_by": None,
        "words": data["words"],
    }


def _with_replacements(disputes: list[Outline]) -> list[Outline]:
    """Sets `replaced_by` in all of a match's rulings. One with no remedy has nothing to replace."""
    rulings = [each["ruling"] for each in disputes if each["ruling"]]
    later: int | None = None
    for ruling in sorted(rulings, key=lambda each: -each["seq"]):
        if ruling["remedy"] == "none":
            ruling["replaced_by"] = None
        else:
            ruling["replaced_by"], later = later, ruling["seq"]
    return disputes


def worded(
    dispute: Outline, summary: Summary, words: Mapping[str, Json], reader: str | None, arbiter: bool
) -> DisputeView:
    """Adds what was written, if the reader may see it. During play it could give a card away."""
    sees_all = summary["status"] in OVER or (arbiter and own_viewer(summary, reader) == SPECTATOR)

    def said(part: Outline | ReplyOutline | RulingOutline) -> Json:
        return words.get(part["words"], {}) if sees_all or part["player"] == reader else {}

    def statement(part: Outline | ReplyOutline | RulingOutline) -> Statement:
        shown, erased = said(part), part["words"] not in words
        return {"reason": shown.get("reason"), "salt": shown.get("salt"), "erased": erased}

    filed, receipts, ruling = said(dispute), None, dispute["ruling"]
    if filed:
        pairs = zip(filed["receipts"], filed["checks"], strict=True)
        receipts = [CheckedReceipt(receipt, **check) for receipt, check in pairs]
    filing: Filing = dispute
    return {
        **filing,
        **statement(dispute),
        "game": summary["game"],
        "seats": [_seat(each) for each in summary["seats"]],
        "match_readable": may_see(summary, reader)
        or (arbiter and _admits(dispute, summary, reader)),
        "receipts": receipts,
        "replies": [{**each, **statement(each)} for each in dispute["replies"]],
        "ruling": {**ruling, **statement(ruling)} if ruling else None,
    }


def _seat(seat: SeatView) -> DisputeSeat:
    if seat["kind"] == "player":
        return {"seat": seat["seat"], "kind": "player", "player": seat["player"]}
    return {"seat": seat["seat"], "kind": seat["kind"]}


def _admits(dispute: Outline, summary: Summary, arbiter: str | None) -> bool:
    """Whether this dispute lets an arbiter into its match, as `Reader.look` has it."""
    if ruling := dispute["ruling"]:
        return ruling["player"] == arbiter and summary["status"] in OVER
    return bool(dispute["player"] != arbiter)
