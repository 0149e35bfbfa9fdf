"""Disputes as their readers see them, and the arbiters' queue."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

from events.event import Event
from events.fields import Hex32, MatchId, PlayerRef, SeatNumber, Seq, Timestamp, schema_name
from events.match import Match
from events.match.disputes import dispute_id
from events.match.event_types.base import seat_of
from events.match.event_types.disputes import WORDS, Dispute, Remedy, Verdict
from events.match.state import OVER
from events.times import millis
from events.verify.receipts import Finding
from games.shapes import Json
from projections.history import History
from projections.store import ProjectionStore
from projections.view_types import Summary
from projections.viewer import SPECTATOR, own_viewer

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
    winners: Annotated[list[SeatNumber] | None, "With `set_result`."]
    words: Annotated[Hex32, WORDS]


class Filing(TypedDict):
    """What the log says of a dispute, apart from its ruling."""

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

    ruling: RulingOutline | None


class Statement(TypedDict):
    """What a player or an arbiter wrote."""

    reason: _Reason
    salt: Annotated[Hex32 | None, _WITHHELD]


class Ruling(RulingOutline, Statement):
    """An arbiter's answer to a dispute."""


@dataclass
class CheckedReceipt:
    """A receipt, compared with the log when the dispute was filed."""

    receipt: Annotated[Json, "As it was sent."]
    finding: Finding
    detail: Annotated[str, "The finding in words."]


@schema_name("Dispute")
class DisputeView(Filing, Statement):
    """A player's objection to one event."""

    game: str
    receipts: Annotated[list[CheckedReceipt] | None, _WITHHELD]
    ruling: Ruling | None


def outline(dispute: Dispute) -> Outline:
    """Returns all that the log says of a dispute. `worded` adds what was written."""
    filed, ruled = dispute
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
        "ruling": _ruling_outline(ruled) if ruled else None,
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
        "words": data["words"],
    }


def worded(
    dispute: Outline, summary: Summary, words: Mapping[str, Json], reader: str | None, arbiter: bool
) -> DisputeView:
    """Adds what was written, if the reader may see it. During play it could give a card away."""
    sees_all = summary["status"] in OVER or (arbiter and own_viewer(summary, reader) == SPECTATOR)

    def said(part: Outline | RulingOutline) -> Json:
        return words.get(part["words"], {}) if sees_all or part["player"] == reader else {}

    def statement(part: Outline | RulingOutline) -> Statement:
        return {"reason": said(part).get("reason"), "salt": said(part).get("salt")}

    filed, receipts, ruling = said(dispute), None, dispute["ruling"]
    if filed:
        pairs = zip(filed["receipts"], filed["checks"], strict=True)
        receipts = [CheckedReceipt(receipt, **check) for receipt, check in pairs]
    filing: Filing = dispute
    return {
        **filing,
        **statement(dispute),
        "game": summary["game"],
        "receipts": receipts,
        "ruling": {**ruling, **statement(ruling)} if ruling else None,
    }


def entries(match: Match) -> list[str]:
    return [
        f"{scope}|{millis(each['filed_at']):013d}-{each['filed_seq']}"
        for each in map(outline, match.disputes.values())
        for scope in (f"disputes:{each['status']}", f"disputer:{each['player']}")
    ]


def page(
    projections: ProjectionStore,
    reader: str,
    queue: bool,
    status: str | None,
    cursor: str | None,
    limit: int,
) -> tuple[list[tuple[Outline, Summary]], str | None]:
    """Returns an arbiter's queue or the reader's own disputes, oldest first, and a cursor."""
    # The archive may still list a dispute under its old status, so each is checked below.
    status = status or ("open" if queue else None)
    scope = f"disputes:{status}" if queue else f"disputer:{reader}"
    place, found = cursor and cursor.replace(".", "|"), list[tuple[Outline, Summary]]()
    lists = History(projections)
    while places := lists.filed(scope, place, limit + 1, rising=True):
        rows = {row["summary"]["id"]: row for row in lists.rows([each[-26:] for each in places])}
        for each in places:
            row = rows.get(each[-26:], {})
            for dispute in row.get("disputes", ()):
                own = own_viewer(row["summary"], reader) != SPECTATOR
                wanted = status in (None, dispute["status"]) and not (queue and own)
                if wanted and dispute["filed_seq"] == int(each[14:-27]):
                    if len(found) == limit:
                        return found, place and place.replace("|", ".")
                    found.append((dispute, row["summary"]))
            place = each
    return found, None
