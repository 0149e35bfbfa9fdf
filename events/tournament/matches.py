"""Between a tournament and its matches: their terms, what it does to them, and their outcomes."""

from collections.abc import Sequence

from events.event import Event
from events.match import Match, directing, removals
from events.match.event_types.results import ABANDONED, VOID
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan, Terms
from events.problem import Problem
from events.times import stamp
from events.tournament.event_types import ResultRecorded, StandingsCorrected
from events.tournament.pairing import DRAW, WIN, Head, Outcome, Pairing
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.state import Tournament

# Past this `seq` a match's later head is recorded only if its points have changed.
_LAST_OPTIONAL = 50_000


def terms_of(tournament: Tournament, pairing: Pairing, created_at: int) -> Terms:
    """Returns the terms of a pairing's match, with a new seed."""
    terms = tournament.terms
    return terms.terms(
        [SeatPlan("invite", player) for player in pairing.players],
        terms.director,
        first_seat=0,
        join_by=stamp(created_at + 1000 * terms.join_seconds),
        tournament=tournament.id,
    )


def bring_into_line(pending: PendingEvents, tournament: Tournament, pairing: Pairing) -> None:
    """Records in a match whatever its tournament asks of it, and it does not have yet."""
    match = pending.match
    for player in pairing.players:
        if cause := tournament.left.get(player):
            removals.withdraw(pending, player, cause)
    if match.over:
        return
    if tournament.status == "cancelled":
        directing.cancel(pending)
    elif tournament.paused != match.paused:
        directing.pause(pending) if tournament.paused else directing.resume(pending)


def outcome_of(match: Match) -> tuple[Outcome, tuple[int, ...]]:
    """Returns the outcome of a match that is over, and each seat's points."""
    if match.result:
        winners = match.result["winners"]
        if match.result["reason"] in (VOID, ABANDONED):
            return "void", (0, 0)
        if len(winners) != 1:
            return "draw", (DRAW, DRAW)
        return "win", tuple(WIN * (seat in winners) for seat in range(2))
    if match.absent is None:
        return "cancelled", (0, 0)
    points = tuple(WIN * (seat.plan.player not in match.absent) for seat in match.seats)
    return "walkover" if any(points) else "no-show", points


def record_match(pending: PendingTournamentEvents, match: Match) -> None:
    """Records how a match that is over stands, unless that or a later head is recorded."""
    tournament, (outcome, points) = pending.tournament, outcome_of(match)
    pairing = tournament.pairing_of(match.id)
    if pairing is None or (pairing.head and pairing.head.seq >= match.seq):
        return
    changed = (outcome, points) != (pairing.outcome, pairing.points)
    if changed or tournament.seq < _LAST_OPTIONAL:
        record_result(pending, match.id, Head(match.seq, match.hash), outcome, points)


def record_result(
    pending: PendingTournamentEvents,
    match_id: str,
    head: Head,
    outcome: Outcome,
    points: Sequence[int],
) -> Event:
    """Records an outcome, and then the new standings if it changes the final ones."""
    tournament = pending.tournament
    before = tournament.pairing_of(match_id)
    if before is None or (before.head and before.head.seq >= head.seq):
        raise Problem("wrong-status", f"Match {match_id} is not paired, or has a later result.")
    result = ResultRecorded(match=match_id, **head._asdict(), outcome=outcome, points=points)
    event = pending.record("server", result)
    if tournament.status == "finished" and before.points != tuple(points):
        pending.record("server", StandingsCorrected(standings=tournament.standings()))
    return event
