"""A tournament as the API shows it. It is the same for everyone, and is made from its state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from events.fields import Count, Format, Player, Positive, Seq, Timestamp, schema_name
from events.match.state import Status
from events.match.terms import Clock, RulesVersion
from events.store.tournaments import Tournaments, id_in
from events.times import stamp
from events.tournament import Tournament
from events.tournament.event_types import Ending
from events.tournament.pairing import WIN, Outcome, Pairing
from events.tournament.standings import RANKED_BY, TournamentStanding
from events.tournament.terms import TournamentFormat
from games.shapes import Json

# A page of the list ends once the tournaments that it has read have this many events.
_EVENTS_PER_PAGE = 5000
EntrantStatus = Literal["playing", "withdrawn", "removed"]


class Entrant(Player):
    """A player in a tournament."""

    status: Annotated[EntrantStatus, "Whoever leaves before the start is not listed."]


@schema_name("Pairing")
@dataclass
class PairingView:
    """One table of one round."""

    round: Positive
    players: Annotated[list[Player], "By seat, and the first begins. A bye has only one."]
    match: Annotated[str | None, "Null for a bye, or if one of the two had already left."]
    outcome: Annotated[Outcome | None, "Null until the match is over."]
    points: Annotated[list[Count] | None, "With `outcome`: what each of `players` gets."]
    winner: Annotated[Player | None, "With `win`, `walkover` and `bye`."]


@schema_name("Tournament")
@dataclass
class TournamentView:
    """A tournament, with its pairings and its table."""

    id: str
    name: Annotated[str, "Chosen by the director: show it as text, never as markup."]
    status: Status
    seq: Annotated[Seq, "The latest event of its own log."]
    director: Player
    format: TournamentFormat
    game: str
    rules_version: RulesVersion
    options: Annotated[Json, Format(schema="{game}Options")]
    clock: Clock
    rated: bool
    join_seconds: Annotated[Positive, "How long a paired player has to join the match."]
    invited: Annotated[list[Player] | None, "Those who may enter. Null if anyone may."]
    created_at: Timestamp
    starts_at: Annotated[Timestamp | None, "When it starts by itself."]
    started_at: Timestamp | None
    finished_at: Annotated[Timestamp | None, "When it finished, or was cancelled."]
    reason: Annotated[Ending | None, "Why it finished, or was cancelled."]
    paused: bool
    round: Annotated[Count, "The latest round that is paired, or 0."]
    rounds: Annotated[Positive | None, "Null until the start, if it is left to the entries."]
    ranked_by: Annotated[Sequence[str], "The fields of a standing that decide `rank`, in order."]
    entrants: Annotated[list[Entrant], "In order of joining, and from the start in order of seed."]
    pairings: list[PairingView]
    standings: Annotated[list[TournamentStanding], "From best to worst."]


def players(tournament: Tournament) -> set[str]:
    """Returns the id of every player that its view or its log names."""
    terms = tournament.terms
    return {terms.director, *(terms.invited or ()), *tournament.joins_made}


def view(tournament: Tournament, names: Mapping[str, str]) -> TournamentView:
    terms = tournament.terms

    def named(player: str) -> Player:
        return {"id": player, "name": names.get(player, "")}

    return TournamentView(
        id=tournament.id,
        name=terms.name,
        status=tournament.status,
        seq=tournament.seq,
        director=named(terms.director),
        format=terms.format,
        game=terms.game,
        rules_version=terms.rules_version,
        options=terms.options,
        clock=terms.clock,
        rated=terms.rated,
        join_seconds=terms.join_seconds,
        invited=None if terms.invited is None else [named(each) for each in terms.invited],
        created_at=stamp(tournament.created_at),
        starts_at=terms.starts_at,
        started_at=stamp(tournament.started_at) if tournament.started_at else None,
        finished_at=stamp(tournament.finished_at) if tournament.finished_at else None,
        reason=tournament.ending,
        paused=tournament.paused,
        round=tournament.round,
        rounds=tournament.rounds,
        ranked_by=RANKED_BY[terms.format],
        entrants=[{**named(p), "status": _status(tournament, p)} for p in tournament.entrants],
        pairings=[_pairing(each, named) for each in tournament.pairings],
        standings=[replace(each, player=named(each.player)) for each in tournament.standings()],
    )


def page(
    tournaments: Tournaments,
    cursor: str | None,
    limit: int,
    status: str | None = None,
    game: str | None = None,
    player: str | None = None,
) -> tuple[list[Tournament], str | None]:
    """Returns tournaments, newest first, and the next cursor."""
    places, found, events = tournaments.newest(status, cursor, limit + 1), [], 0
    for place in places[:limit]:
        tournament = tournaments.load(id_in(place))
        involved: Iterable[str] = (tournament.terms.director, *tournament.entrants)
        if (
            status in (None, tournament.status)
            and game in (None, tournament.terms.game)
            and player in (None, *involved)
        ):
            found.append(tournament)
        cursor, events = place, events + tournament.seq
        if events > _EVENTS_PER_PAGE:
            break
        tournaments.store.between_pages()
    return found, cursor if places and cursor != places[-1] else None


def _status(tournament: Tournament, player: str) -> EntrantStatus:
    if cause := tournament.left.get(player):
        return "withdrawn" if cause.reason == "withdrawn" else "removed"
    return "playing"


def _pairing(pairing: Pairing, named: Callable[[str], Player]) -> PairingView:
    seated, points = [named(player) for player in pairing.players], list(pairing.points)
    winner = seated[points.index(WIN)] if WIN in points else None
    return PairingView(
        pairing.round, seated, pairing.match, pairing.outcome, points or None, winner
    )
