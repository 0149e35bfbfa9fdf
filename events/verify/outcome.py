"""Who played a verified match, and how it came out."""

from collections.abc import Sequence

from events.match import Match
from events.match.event_types.results import ABANDONED, VOID
from events.verify.parsing import Export
from games.protocol import listed
from games.shapes import Json

_HOW_IT_LEFT = {
    "resigned": ", who resigned",
    "forfeited": ", who forfeited",
    "removed": ", who was removed",
}


def players(export: Export, match: Match) -> list[Json]:
    """Returns each seat's holder. A name is only the header's word, and a bot has no id."""
    return [
        {
            "seat": seat,
            "id": state.player,
            "name": export.players.get(state.player or ""),
            "bot": state.plan.level if state.is_bot else None,
            "status": state.status,
        }
        for seat, state in enumerate(match.seats)
    ]


def rulings(export: Export) -> list[Json]:
    """Returns each ruling that gave the match a result, with the result that it replaced."""
    found, before = [], None
    for event in export.events:
        if result := event["data"].get("result"):
            if arbiter := event["actor"]["by"] == "arbiter" and event["data"]["player"]:
                by = {"id": arbiter, "name": export.players.get(arbiter)}
                found.append({"seq": event["seq"], "by": by, "before": before, "result": result})
            before = result
    return found


def sentences(seats: Sequence[Json], result: Json | None, ruled: Sequence[Json]) -> list[str]:
    """Tells in words what `players` and `rulings` have returned."""
    names = [_name(seat) for seat in seats]
    told = [
        f"Seat {seat['seat']}: {name}" + _HOW_IT_LEFT.get(seat["status"], "")
        for seat, name in zip(seats, names, strict=True)
    ]
    told.append(f"Result: {_in_words(result, names) if result else 'cancelled'}.")
    for ruling in ruled:
        before = _in_words(ruling["before"], names) if ruling["before"] else "still in play"
        told.append(
            f"Ruling in event {ruling['seq']}, by {_name(ruling['by'])}: "
            f"{_in_words(ruling['result'], names)}. Before it: {before}."
        )
    return told


def _name(holder: Json) -> str:
    if holder["id"]:
        return f"{holder['name'] or 'a player'} ({holder['id']})"
    return f"the {holder['bot']} bot in seat {holder['seat']}" if holder["bot"] else "empty"


def _in_words(result: Json, names: Sequence[str]) -> str:
    if result["reason"] in (VOID, ABANDONED):
        return str(result["reason"])
    winners = [names[seat] for seat in result["winners"]]
    return f"won by {listed(winners)}" if winners else "a draw"
