"""Disputes as their readers see them, and the arbiters' queue."""

from collections.abc import Mapping

from events.match import Match
from events.match.disputes import dispute_id
from events.match.event_types.disputes import Dispute
from events.match.state import OVER
from events.times import millis
from games.shapes import Json
from projections.store import ProjectionStore
from projections.viewer import SPECTATOR, own_viewer


def outline(dispute: Dispute) -> Json:
    """All that the log says of it. `words` holds a hash, until `worded` is called."""
    filed, ruled = dispute
    ruling = ruled and {
        "seq": ruled["seq"],
        "at": ruled["at"],
        "winners": ruled["data"].get("winners"),
        **{name: ruled["data"][name] for name in ("player", "verdict", "remedy", "words")},
    }
    return {
        "id": dispute_id(filed),
        "match": filed["match"],
        "seq": filed["data"]["disputed"],
        "seat": filed["actor"]["seat"],
        "player": filed["data"]["player"],
        "status": ruled["data"]["verdict"] if ruled else "open",
        "filed_seq": filed["seq"],
        "filed_at": filed["at"],
        "words": filed["data"]["words"],
        "ruling": ruling,
    }


def worded(
    dispute: Json, summary: Json, words: Mapping[str, Json], reader: str | None, arbiter: bool
) -> Json:
    """During play words could give a card away, so only their author and arbiters get them."""
    sees_all = summary["status"] in OVER or (arbiter and own_viewer(summary, reader) == SPECTATOR)

    def said(part: Json) -> Json:
        return words.get(part["words"], {}) if sees_all or part["player"] == reader else {}

    def with_reason(part: Json) -> Json:
        return part | {name: said(part).get(name) for name in ("reason", "salt")}

    filed, receipts = said(dispute), None
    if filed:
        pairs = zip(filed["receipts"], filed["checks"], strict=True)
        receipts = [{"receipt": receipt, **check} for receipt, check in pairs]
    ruling = dispute["ruling"] and with_reason(dispute["ruling"])
    return with_reason(dispute) | {"game": summary["game"], "receipts": receipts, "ruling": ruling}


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
) -> tuple[list[tuple[Json, Json]], str | None]:
    """Disputes with their matches' summaries, oldest first: an arbiter's queue, or one's own."""
    scope = f"disputes:{status or 'open'}" if queue else f"disputer:{reader}"
    place, found = cursor and cursor.replace(".", "|"), list[tuple[Json, Json]]()
    while places := projections.filed(scope, place, limit + 1, rising=True):
        rows = {
            row["summary"]["id"]: row for row in projections.rows([each[-26:] for each in places])
        }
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
