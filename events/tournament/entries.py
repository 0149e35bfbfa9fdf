"""Decides who is in a tournament."""

from events.event import By, Event
from events.match.removals import ACCOUNT_CLOSED, EXPELLED, WITHDRAWN, Cause
from events.problem import Problem, used_up
from events.tournament.event_types import EntrantJoined, EntrantLeft
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.state import Tournament
from events.tournament.terms import MOST_ENTRANTS

MOST_JOINS = 20
# Past this `seq` nobody joins, which keeps the log short enough to verify.
_LAST_JOIN = 20_000


def join(pending: PendingTournamentEvents, player: str) -> Event:
    tournament, terms = pending.tournament, pending.tournament.terms
    require_status(tournament, "waiting", "joined")
    if player in tournament.entrants:
        raise Problem("seat-taken", "You have already entered this tournament.")
    if terms.invited is not None and player not in (terms.director, *terms.invited):
        raise Problem("forbidden", "This tournament is only for those whom it invites.")
    if tournament.left.get(player) == EXPELLED:
        raise Problem("forbidden", "The director has removed you from this tournament.")
    if len(tournament.entrants) >= (most := MOST_ENTRANTS[terms.format]):
        raise Problem("seat-taken", f"The tournament is full: it takes {most} entrants.")
    if tournament.joins_made[player] >= MOST_JOINS:
        raise used_up(f"A player can enter one tournament at most {MOST_JOINS} times.")
    if tournament.seq >= _LAST_JOIN:
        raise used_up(f"The tournament has {_LAST_JOIN:,} events, and takes no more entrants.")
    return pending.record("player", EntrantJoined(player=player))


def leave(pending: PendingTournamentEvents, player: str, cause: Cause) -> Event:
    """Takes an entrant out. After the start that is for good, and loses any match under way."""
    tournament = pending.tournament
    if cause not in (WITHDRAWN, EXPELLED, *ACCOUNT_CLOSED):
        raise Problem("forbidden", "That actor cannot remove an entrant for that reason.")
    require_unfinished(tournament)
    if player not in tournament.active:
        who = "You are" if cause == WITHDRAWN else "That player is"
        raise Problem("wrong-status", f"{who} not in this tournament now.")
    by: By = "player" if cause == WITHDRAWN else cause.by
    return pending.record(by, EntrantLeft(player=player, reason=cause.reason))


def require_status(tournament: Tournament, status: str, verb: str) -> None:
    if tournament.status != status:
        detail = f"The tournament is {tournament.status}, and only a {status} one can be {verb}."
        raise Problem("wrong-status", detail)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.over:
        raise Problem("wrong-status", f"The tournament is already {tournament.status}.")
