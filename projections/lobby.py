"""The lobby and the history: which lists a match is filed in, and reading them."""

from dataclasses import dataclass

from events.match import Match
from projections.store import ProjectionStore
from projections.view_types import Summary
from projections.viewer import insiders

# A page gives up after looking at this many matches, and its cursor says where to go on.
MOST_LOOKED_AT = 1000
_LARGEST_BATCH = 250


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
    live = [] if match.over else [f"live:{p}" for p in dict.fromkeys(_counted_against(match))]
    return [f"{scope}|{listing}" for scope in scopes for listing in lists] + live


def _counted_against(match: Match) -> list[str]:
    """Returns the players in whose quota of live matches a match counts.

    Resigning frees a place only if another person plays on, and never for whoever asked for bots.
    """
    creator = match.terms.created_by
    seated = [each for each in match.seats if each.player]
    present = [each for each in seated if each.status == "playing"] or seated
    hosts = match.seat_of(creator) is None or any(each.is_bot for each in match.seats)
    return [each.player for each in present if each.player] + [creator] * hosts


def page(
    projections: ProjectionStore,
    filters: Filters,
    reader: str | None,
    cursor: str | None,
    limit: int,
) -> tuple[list[Summary], str | None]:
    """Returns summaries, newest first, and the next cursor, which is `TIME-MATCH`."""
    prefix, found = _shortest_list(projections, filters, reader), list[Summary]()
    place, batch, looked_at = cursor and cursor.replace("-", "|"), limit + 1, 0
    while looked_at < MOST_LOOKED_AT:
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
        looked_at, batch = looked_at + batch, min(_LARGEST_BATCH, 4 * batch)
    return found, place and place.replace("|", "-")


def _shortest_list(projections: ProjectionStore, filters: Filters, reader: str | None) -> str:
    """Returns the shortest list that holds every match that the reader could be given."""
    scopes = {"player": filters.player, "creator": filters.creator}
    # These lists hold only public matches, and a player's own may hold others for this reader.
    if reader is None or not any(scopes.values()):
        scopes |= {"tag": filters.tag, "game": filters.game}
    listing = _listing(filters)
    lists = [f"{name}:{value}|{listing}" for name, value in scopes.items() if value]
    if len(lists) > 1:
        return min(zip(projections.counts(lists), lists, strict=True))[1]
    return lists[0] if lists else f"public|{listing}"


def _listing(filters: Filters) -> str:
    if filters.finished_after is not None:
        return "finished"
    if filters.joinable:
        return "waiting"
    return "all" if filters.status is None or filters.status == "finished" else filters.status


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
