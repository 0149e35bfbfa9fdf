"""Who is looking at a match, and whom they may look as."""

from typing import Final, Literal

from events.match.state import OVER
from events.problem import Problem, invalid, no_such_match
from games.protocol import Seat
from projections.view_types import Summary

SPECTATOR: Final = "spectator"
REFEREE: Final = "referee"

Viewer = Seat | Literal["spectator", "referee"]


def insiders(summary: Summary) -> set[str]:
    """Returns the ids of the creator, the seated and the invited."""
    return {summary["created_by"]} | {s["player"] for s in summary["seats"] if "player" in s}


def may_see(summary: Summary, player: str | None) -> bool:
    return summary["visibility"] != "private" or player in insiders(summary)


def own_viewer(summary: Summary, player: str | None) -> Viewer:
    for seat in summary["seats"]:
        if seat["kind"] == "player" and seat["player"] == player:
            return seat["seat"]
    return SPECTATOR


def permitted(summary: Summary, player: str | None, wanted: Viewer | None) -> Viewer:
    """Returns the viewer that a player gets by asking `as` one. Raises if that is not allowed."""
    if not may_see(summary, player):
        raise no_such_match()
    own = own_viewer(summary, player)
    if wanted is None:
        return own
    if wanted not in (own, SPECTATOR) and summary["status"] not in OVER:
        raise Problem("forbidden", "Until the match is over, look as yourself or as `spectator`.")
    return seated(summary, wanted)


def seated(summary: Summary, wanted: Viewer) -> Viewer:
    if isinstance(wanted, int) and wanted >= len(summary["seats"]):
        raise invalid("as", f"The seats are 0 to {len(summary['seats']) - 1}.")
    return wanted
