"""Who is looking at a match, and whom they may look as."""

from typing import Final, Literal

from events.match.state import OVER
from events.problem import Problem, invalid, no_such_match
from games.protocol import Seat
from games.shapes import Json

SPECTATOR: Final = "spectator"
REFEREE: Final = "referee"

Viewer = Seat | Literal["spectator", "referee"]


def insiders(summary: Json) -> set[str]:
    """The creator, the seated and the invited."""
    return {summary["created_by"]} | {s["player"] for s in summary["seats"] if "player" in s}


def may_see(summary: Json, player: str | None) -> bool:
    return summary["visibility"] != "private" or player in insiders(summary)


def own_viewer(summary: Json, player: str | None) -> Viewer:
    for seat in summary["seats"]:
        if seat["kind"] == "player" and seat["player"] == player:
            number: Seat = seat["seat"]
            return number
    return SPECTATOR


def permitted(summary: Json, player: str | None, wanted: Viewer | None) -> Viewer:
    """The viewer that a player gets by asking `as` one, judged on the match as it is now."""
    if not may_see(summary, player):
        raise no_such_match()
    own = own_viewer(summary, player)
    if wanted is None:
        return own
    if wanted not in (own, SPECTATOR) and summary["status"] not in OVER:
        raise Problem("forbidden", "Until the match is over, look as yourself or as `spectator`.")
    return seated(summary, wanted)


def seated(summary: Json, wanted: Viewer) -> Viewer:
    if isinstance(wanted, int) and wanted >= len(summary["seats"]):
        raise invalid("as", f"The seats are 0 to {len(summary['seats']) - 1}.")
    return wanted
