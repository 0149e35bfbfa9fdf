"""The lobby and the history: which lists a match is filed in, and reading them."""

from dataclasses import dataclass
from itertools import combinations

from events.match import Match
from projections.history import History
from projections.store import ProjectionStore
from projections.view_types import Summary
from projections.viewer import insiders

# A page gives up after looking at this many matches, and its cursor says where to go on.
MOST_LOOKED_AT = 1000
_LARGEST_BATCH = 250
# A place starts with a time in 13 digits.
_LATEST_TIME = 10**13 - 1


@dataclass(frozen=True)
class Filters:
    game: str | None = None
    status: str | None = None
    player: str | None = None
    creator: str | None = None
    tag: str | None = None
    opponent: str | None = None
    invited: str | None = None
    rated: bool | None = None
    tournament: str | None = None
    fork_of: str | None = None
    finished_after: int | None = None
    finished_before: int | None = None
    joinable: bool | None = None

    @property
    def by_finishing_time(self) -> bool:
        return self.finished_after is not None or self.finished_before is not None

    @property
    def live_only(self) -> bool:
        """Whether no match that is over can fit, so that the archive need not be asked."""
        return bool(self.status in ("waiting", "playing") or self.joinable)


def entries(match: Match, summary: Summary) -> list[str]:
    players, terms = _players(summary), match.terms
    scopes = [f"creator:{terms.created_by}", *(f"player:{p}" for p in players)]
    scopes += [_pair(*pair) for pair in combinations(players, 2)]
    scopes += [f"invited:{p}" for p in _invited(summary)]
    if terms.visibility == "public":
        scopes += ["public", f"game:{terms.game}", f"rated:{terms.rated}"]
        scopes += [f"tag:{tag}" for tag in terms.tags]
        scopes += [f"tournament:{terms.tournament}"] * bool(terms.tournament)
        scopes += [f"fork_of:{terms.fork_of}"] * bool(terms.fork_of)
        scopes += ["joinable"] * _is_joinable(summary)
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
    hosts = hosts and not match.terms.arranged
    return [each.player for each in present if each.player] + [creator] * hosts


def page(
    projections: ProjectionStore,
    filters: Filters,
    reader: str | None,
    cursor: str | None,
    limit: int,
) -> tuple[list[Summary], str | None]:
    """Returns summaries, newest first, and the next cursor, which is `TIME-MATCH`."""
    lists = projections if filters.live_only else History(projections)
    prefix = _shortest_list(lists, filters, reader)
    # Each match that fits, with its place in the list.
    found: list[tuple[str, Summary]] = []
    place, batch, looked_at = _start(filters, cursor), limit + 1, 0
    while looked_at < MOST_LOOKED_AT:
        places = lists.filed(prefix, place, batch)
        if filters.finished_after is not None:
            places = [each for each in places if int(each[:13]) > filters.finished_after]
        rows = {row["summary"]["id"]: row for row in lists.rows([each[14:] for each in places])}
        for place in places:
            row = rows.get(place[14:])
            if row and _fits(row["summary"], filters, reader):
                if len(found) == limit:
                    return [summary for _, summary in found], found[-1][0].replace("|", "-")
                found.append((place, row["summary"]))
        if len(places) < batch:
            return [summary for _, summary in found], None
        looked_at, batch = looked_at + batch, min(_LARGEST_BATCH, 4 * batch)
    # The last match looked at may be unlisted, so the cursor has its time but not its id.
    reached = min([f"{place[:13]}|{'f' * 26}", *(each for each, _ in found)])
    return [summary for _, summary in found], reached.replace("|", "-")


def have_played(projections: ProjectionStore, one: str, other: str) -> bool:
    """Whether two players have both had a seat in a match that is being played or is finished."""
    lists = [f"{_pair(one, other)}|{status}" for status in ("playing", "finished")]
    return any(History(projections).counts(lists))


def _start(filters: Filters, cursor: str | None) -> str:
    """Returns the place after which a page starts, or an empty one for the top of the list."""
    places = [cursor.replace("-", "|")] if cursor else []
    if filters.finished_before is not None:
        places.append(f"{min(max(filters.finished_before, 0), _LATEST_TIME):013d}")
    return min(places, default="")


def _shortest_list(lists: ProjectionStore | History, filters: Filters, reader: str | None) -> str:
    """Returns the shortest list that holds every match that the reader could be given."""
    named = {"player": filters.player, "creator": filters.creator, "invited": filters.invited}
    scopes = [f"{name}:{value}" for name, value in named.items() if value]
    if filters.player and filters.opponent:
        scopes[0] = _pair(filters.player, filters.opponent)
    # These lists hold only public matches, and a player's own may hold others for this reader.
    if reader is None or not scopes:
        listed = ("tag", "game", "rated", "tournament", "fork_of")
        public = {name: getattr(filters, name) for name in listed}
        scopes += [f"{name}:{value}" for name, value in public.items() if value is not None]
        scopes += ["joinable"] * bool(filters.joinable)
    names = [f"{scope}|{_listing(filters)}" for scope in scopes or ["public"]]
    return min(zip(lists.counts(names), names, strict=True))[1] if names[1:] else names[0]


def _pair(*players: str) -> str:
    return "pair:" + ":".join(sorted(players))


def _listing(filters: Filters) -> str:
    if filters.by_finishing_time:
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
        and filters.opponent in (None, *_players(summary))
        and filters.invited in (None, *_invited(summary))
        and filters.rated in (None, summary["rated"])
        and filters.tournament in (None, summary["tournament"])
        and filters.fork_of in (None, summary["fork_of"])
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


def _invited(summary: Summary) -> list[str]:
    """Returns the players for whom a seat is kept that they have neither taken nor declined."""
    seats = summary["seats"]
    return [s["player"] for s in seats if s["kind"] == "invite" and not s.get("declined")]
