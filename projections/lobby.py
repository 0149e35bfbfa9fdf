"""The lobby and the history: which lists a match is filed in, and reading them."""

from dataclasses import dataclass

from events.match import Match
from projections.store import ProjectionStore
from projections.view_types import Summary
from projections.viewer import insiders

# A page gives up after looking at this many matches, and its cursor says where to go on.
_MOST_LOOKED_AT = 20_000


@dataclass(frozen=True)
class Filters:
    game: str | None = None
    status: str | None = None
    player: str | None = None
    creator: str | None = None
    tag: str | None = None
    finished_after: int | None = None
    joinable: bool | None = None


def entries(match: Match, summary: Summary) -> list[str]:
    scopes = [f"creator:{match.terms.created_by}", *(f"player:{p}" for p in _players(summary))]
    if match.terms.visibility == "public":
        scopes += ["public", f"game:{match.terms.game}", *(f"tag:{t}" for t in match.terms.tags)]
    # Nearly all matches are finished, so `all` serves for that status, and its own list can run
    # by finishing time, which is what `finished_after` needs.
    moment = match.finished_at if match.status == "finished" else match.created_at
    lists = [f"all|{match.created_at:013d}", f"{match.status}|{moment:013d}"]
    present = [
        seat_state.player
        for seat_state in match.seats
        if seat_state.player and seat_state.status == "playing"
    ]
    live = [] if match.over else [f"live:{p}" for p in dict.fromkeys([*present, *_host(match)])]
    return [f"{scope}|{listing}" for scope in scopes for listing in lists] + live


def _host(match: Match) -> list[str]:
    """A match counts against its creator, until they give up a seat in it."""
    creator = match.terms.created_by
    return [creator] if match.seat_of(creator) is None else []


def page(
    projections: ProjectionStore,
    filters: Filters,
    reader: str | None,
    cursor: str | None,
    limit: int,
) -> tuple[list[Summary], str | None]:
    """Returns summaries, newest first, and the next cursor, which is `TIME-MATCH`."""
    prefix, found = _narrowest_list(filters), list[Summary]()
    place, batch, looked_at = cursor and cursor.replace("-", "|"), limit + 1, 0
    while looked_at < _MOST_LOOKED_AT:
        places = projections.filed(prefix, place, batch)
        if filters.finished_after is not None:
            places = [each for each in places if int(each[:13]) > filters.finished_after]
        rows = {
            row["summary"]["id"]: row for row in projections.rows([each[14:] for each in places])
        }
        for each in places:
            row = rows.get(each[14:])
            if row and _fits(row["summary"], filters, reader):
                if len(found) == limit:
                    return found, place and place.replace("|", "-")
                found.append(row["summary"])
            place = each
        if len(places) < batch:
            return found, None
        looked_at, batch = looked_at + batch, min(1000, 4 * batch)
    return found, place and place.replace("|", "-")


def _narrowest_list(filters: Filters) -> str:
    scopes = {
        "player": filters.player,
        "creator": filters.creator,
        "tag": filters.tag,
        "game": filters.game,
    }
    scope = next((f"{name}:{value}" for name, value in scopes.items() if value), "public")
    if filters.finished_after is not None:
        return f"{scope}|finished"
    if filters.joinable:
        return f"{scope}|waiting"
    return f"{scope}|{'all' if filters.status in (None, 'finished') else filters.status}"


def _fits(summary: Summary, filters: Filters, reader: str | None) -> bool:
    return (
        (summary["visibility"] == "public" or reader in insiders(summary))
        and filters.game in (None, summary["game"])
        and filters.status in (None, summary["status"])
        and filters.creator in (None, summary["created_by"])
        and filters.player in (None, *_players(summary))
        and filters.tag in (None, *summary["tags"])
        and (filters.joinable is None or filters.joinable == _is_joinable(summary))
    )


def _is_joinable(summary: Summary) -> bool:
    """Whether a stranger can take a seat, and no seat is kept for a player who has given it up."""
    empty = [seat for seat in summary["seats"] if seat["status"] == "empty"]
    return (
        summary["status"] == "waiting"
        and any(seat["kind"] == "open" for seat in empty)
        and not any(seat.get("declined") for seat in empty)
    )


def _players(summary: Summary) -> list[str]:
    return [seat["player"] for seat in summary["seats"] if seat["kind"] == "player"]
