"""Decides what a tournament's director does to one of its matches. Pure."""

from events.event import Event
from events.match import proposals
from events.match.event_types.proposals import MatchPaused
from events.match.event_types.seating import MatchCancelled
from events.match.pending_events import PendingEvents
from events.match.state import Match
from events.problem import Problem


def pause(pending: PendingEvents) -> Event:
    """Stops every clock. A match that waits can still be joined, and then starts paused."""
    _require_directed(pending.match)
    if pending.match.paused:
        raise Problem("wrong-status", "The match is already paused.")
    return pending.record("director", None, MatchPaused())


def resume(pending: PendingEvents) -> Event:
    _require_directed(pending.match)
    if not pending.match.paused:
        raise Problem("wrong-status", "The match is not paused.")
    return proposals.resume(pending, "director")


def cancel(pending: PendingEvents) -> Event:
    """Cancels a match that waits or is being played, as its tournament is cancelled."""
    _require_directed(pending.match)
    return pending.record("director", None, MatchCancelled(), version=2)


def _require_directed(match: Match) -> None:
    if match.terms.tournament is None:
        raise Problem("forbidden", "Only a tournament's match has a director.")
    if match.over:
        raise Problem("wrong-status", f"The match is already {match.status}.")
