"""Decides what is done to a match without its players: removing one, and cancelling it. Pure."""

from typing import NamedTuple

from events.event import By, Event
from events.match import play
from events.match.event_types.removals import Reason, SeatRemoved
from events.match.event_types.seating import MatchCancelled
from events.match.pending_events import PendingEvents
from events.match.seating import require_waiting
from events.match.state import Match
from events.problem import Problem


class Cause(NamedTuple):
    """Who takes a player out of a match, and why."""

    by: By
    reason: Reason


DELETED_BY_OWNER = Cause("server", "deleted")
DELETED_BY_OPERATOR = Cause("operator", "deleted")
DISABLED = Cause("operator", "disabled")
ACCOUNT_CLOSED = (DELETED_BY_OWNER, DELETED_BY_OPERATOR, DISABLED)
# These two are only for a tournament.
EXPELLED = Cause("director", "expelled")
WITHDRAWN = Cause("server", "withdrawn")


def withdraw(pending: PendingEvents, player: str, cause: Cause) -> None:
    """Leaves nobody waiting for a player who is gone. Records nothing if that is already so.

    A waiting match is cancelled if they host it, or if it keeps a seat for them.
    """
    match = pending.match
    if match.over:
        return
    seat = match.seat_of(player)
    if seat is not None and match.seats[seat].status == "playing":
        remove(pending, player, cause)
    if match.status == "waiting" and _cannot_start_without(match, player):
        cancel_for(pending, player, cause)


def remove(pending: PendingEvents, player: str, cause: Cause) -> Event:
    """Takes a player out of their seat, before play or during it."""
    match, seat = pending.match, pending.match.seat_of(player)
    _require_authority(match, cause)
    _require_unfinished(match)
    if seat is None or match.seats[seat].status != "playing":
        raise Problem("wrong-status", "That player has no seat in this match, or has left it.")
    step = (
        play.leaving(pending, seat) if match.status == "playing" else {"effects": (), "asked": ()}
    )
    return pending.record(cause.by, seat, SeatRemoved(player=player, reason=cause.reason, **step))


def cancel_for(pending: PendingEvents, player: str, cause: Cause) -> Event:
    """Cancels a waiting match because a player whom it needs is gone."""
    match = pending.match
    _require_authority(match, cause)
    require_waiting(match, "cancelled")
    if not _cannot_start_without(match, player):
        raise Problem("forbidden", "That player neither hosts the match nor has a seat kept.")
    return pending.record(cause.by, None, MatchCancelled(player=player, reason=cause.reason))


def cancel_as_operator(pending: PendingEvents) -> Event:
    """Cancels a match that waits or is being played. It then has no result."""
    _require_unfinished(pending.match)
    return pending.record("operator", None, MatchCancelled(), version=2)


def _cannot_start_without(match: Match, player: str) -> bool:
    hosts = player == match.terms.created_by and not match.terms.tournament
    return hosts or any(plan.player == player for plan in match.terms.seats)


def _require_authority(match: Match, cause: Cause) -> None:
    directed = [EXPELLED, WITHDRAWN] if match.terms.tournament else []
    if cause not in (*ACCOUNT_CLOSED, *directed):
        raise Problem(
            "forbidden", "That actor cannot remove a player from this match for that reason."
        )


def _require_unfinished(match: Match) -> None:
    if match.over:
        raise Problem("wrong-status", f"The match is already {match.status}.")
