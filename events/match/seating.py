"""Decides what happens before play: creating, joining, leaving and cancelling. Pure."""

from events.event import Event
from events.match.pending_events import Draft
from events.match.play import start
from events.match.state import Match
from events.problem import Problem, invalid
from games.protocol import Seat


def create(draft: Draft) -> Event:
    return draft.record("match.created", "player", None, draft.match.terms.data())


def convene(draft: Draft) -> None:
    """Creates the match, seats a creator who asked for `me`, and starts if nobody is awaited."""
    create(draft)
    terms = draft.match.terms
    for seat, plan in enumerate(terms.seats):
        if plan.kind == "me":
            join(draft, terms.created_by, seat, None)
    start_if_full(draft)


def start_if_full(draft: Draft) -> None:
    if all(chair.status != "empty" for chair in draft.match.chairs):
        start(draft)


def seat_for(match: Match, player: str) -> Seat:
    """The player's invitation, else the first open seat."""
    require_waiting(match, "joined")
    invited = match.invitation_of(player)
    if invited is not None:
        return invited
    for seat, chair in enumerate(match.chairs):
        if chair.status == "empty" and chair.plan.kind == "open":
            return seat
    raise Problem("seat-taken", "No open seat is left. The others need an invitation or a code.")


def join(draft: Draft, player: str, seat: Seat, entropy: str | None) -> Event:
    """Whoever calls this for a `link` seat has checked its code, which is not in the log."""
    match = draft.match
    require_waiting(match, "joined")
    if not 0 <= seat < len(match.chairs):
        raise invalid("seat", f"The seats are 0 to {len(match.chairs) - 1}.")
    chair = match.chairs[seat]
    if chair.status != "empty" or match.seat_of(player) is not None:
        raise Problem("seat-taken", f"Seat {seat} is taken. Leave out `seat` to get a free one.")
    if chair.plan.player not in (None, player):
        raise Problem("forbidden", f"Seat {seat} is kept for another player.")
    if (invited := match.invitation_of(player)) not in (None, seat):
        raise Problem("forbidden", f"Seat {invited} is kept for you. Join that one.")
    return draft.record("seat.joined", "player", seat, {"player": player, "entropy": entropy})


def leave(draft: Draft, player: str) -> Event:
    """Gives up a seat or declines an invitation. A kept seat stays kept, for a change of mind."""
    match = draft.match
    seat = match.seat_of(player)
    if seat is None:
        seat = match.invitation_of(player)
    if seat is None:
        raise Problem("forbidden", "You have no seat and no invitation in this match.")
    require_waiting(match, "left")
    chair = match.chairs[seat]
    if chair.status == "empty" and chair.vacated:
        raise Problem("wrong-status", "You have already given up this seat.")
    return draft.record("seat.left", "player", seat, {"player": player})


def cancel(draft: Draft, player: str) -> Event:
    match = draft.match
    if player != match.terms.created_by:
        raise Problem("forbidden", "Only its creator can cancel a match. You may leave it instead.")
    require_waiting(match, "cancelled")
    return draft.record("match.cancelled", "player", match.seat_of(player), {})


def require_waiting(match: Match, verb: str) -> None:
    if match.status != "waiting":
        hint = " A player may resign." if match.status == "playing" and verb != "joined" else ""
        detail = f"The match is {match.status}, and only a waiting one can be {verb}.{hint}"
        raise Problem("wrong-status", detail)
