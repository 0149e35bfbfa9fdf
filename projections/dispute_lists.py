"""The lists of disputes: the arbiters' queue, and each player's own."""

import heapq
from collections.abc import Sequence
from itertools import groupby, islice
from typing import Literal

from events.times import millis
from projections.disputes import Outline, stored_outlines
from projections.history import History
from projections.store import ProjectionStore
from projections.view_types import Summary
from projections.viewer import SPECTATOR, own_viewer

# What a dispute has to do with a reader. `others` are those in matches where they have no seat.
Relation = Literal["filed", "seated", "ruled", "others"]
# A relation, and the status wanted, if any. `others` needs one.
Selection = tuple[Relation, str | None]

_AT_ONCE = 100
_MOST_LOOKED_AT = 1000


def entries(disputes: Sequence[Outline], summary: Summary) -> list[str]:
    """Returns the places of a match's disputes in every list."""
    seated = [seat["player"] for seat in summary["seats"] if seat["kind"] == "player"]
    found = []
    for dispute in disputes:
        names = [_name("others", "", dispute["status"]), _name("filed", dispute["player"], None)]
        for status in (None, dispute["status"]):
            names += [_name("seated", player, status) for player in seated]
            if ruling := dispute["ruling"]:
                names.append(_name("ruled", ruling["player"], status))
        place = f"{millis(dispute['filed_at']):013d}-{dispute['filed_seq']}"
        found += [f"{name}|{place}" for name in names]
    return found


def page(
    projections: ProjectionStore,
    reader: str,
    selections: Sequence[Selection],
    cursor: str | None,
    limit: int,
) -> tuple[list[tuple[Outline, Summary]], str | None]:
    """Returns the disputes in any of the selections, oldest first, and the next page's cursor."""
    lists, names = History(projections), [_name(how, reader, status) for how, status in selections]
    place, found = cursor and cursor.replace(".", "|"), list[tuple[Outline, Summary]]()
    looked_at, at_once = 0, limit + 1
    while looked_at < _MOST_LOOKED_AT:
        merged = heapq.merge(*(lists.filed(name, place, at_once, rising=True) for name in names))
        places = [each for each, _ in islice(groupby(merged), at_once)]
        candidates = {
            (dispute["match"], dispute["filed_seq"]): (dispute, row["summary"])
            for row in lists.rows(list({_named_by(each)[0] for each in places}))
            for dispute in stored_outlines(row)
        }
        for each in places:
            # The archive may still list a dispute as it was, so the row has the last word.
            candidate = candidates.get(_named_by(each))
            if candidate and any(_is_in(one, reader, *candidate) for one in selections):
                if len(found) == limit:
                    return found, place and place.replace("|", ".")
                found.append(candidate)
            place = each
        if len(places) < at_once:
            return found, None
        looked_at, at_once = looked_at + at_once, _AT_ONCE
    return found, place and place.replace("|", ".")


def _name(relation: Relation, player: str, status: str | None) -> str:
    # The first two are release 1's, and so are whole even before its lists have been rebuilt.
    if relation == "others":
        return f"disputes:{status}"
    if relation == "filed":
        return f"disputer:{player}"
    return f"disputes:{relation}:{player}:{status or 'any'}"


def _named_by(place: str) -> tuple[str, int]:
    """Returns the match and the filing's `seq` in a place, which is `TIME-SEQ|MATCH`."""
    filing, match_id = place.split("|")
    return match_id, int(filing.partition("-")[2])


def _is_in(selection: Selection, reader: str, dispute: Outline, summary: Summary) -> bool:
    relation, status = selection
    seated, ruling = own_viewer(summary, reader) != SPECTATOR, dispute["ruling"]
    related = {
        "filed": dispute["player"] == reader,
        "seated": seated,
        "ruled": ruling is not None and ruling["player"] == reader,
        "others": not seated,
    }
    return related[relation] and status in (None, dispute["status"])
