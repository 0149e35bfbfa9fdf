"""Decides what happens before play: creating, joining, leaving and cancelling. Pure."""

from events.event import By, Event
from events.match.event_types.seating import MatchCancelled, MatchCreated, SeatJoined, SeatLeft
from events.match.pending_events import PendingEvents
from events.match.play import start
from events.match.signing import signing_key
from events.match.state import Match
from events.problem import Problem, invalid
from games.protocol import Seat


def create(pending: PendingEvents) -> Event:
    terms = pending.match.terms
    by: By = "server" if terms.arranged else "player"
    return pending.record(by, None, MatchCreated(**vars(terms)))


def convene(pending: PendingEvents) -> None:
    """Creates the match, seats its creator, and starts if nobody is awaited."""
    create(pending)
    seat_creator(pending)


def seat_creator(pending: PendingEvents) -> None:
    """Fills any `me` seat, and starts the match if it is then full."""
    terms = pending.match.terms
    for seat, plan in enumerate(terms.seats):
        if plan.kind == "me":
            join(pending, terms.created_by, seat, None)
    start_if_full(pending)


def start_if_full(pending: PendingEvents) -> None:
    if all(seat_state.status != "empty" for seat_state in pending.match.seats):
        start(pending)


def seat_for(match: Match, player: str) -> Seat:
    """Returns the seat that the player is invited to, or else the first open one."""
    require_waiting(match, "joined")
    invited = match.invitation_of(player)
    if invited is not None:
        return invited
    for seat, seat_state in enumerate(match.seats):
        if seat_state.status == "empty" and seat_state.plan.kind == "open":
            return seat
    raise Problem("seat-taken", "No open seat is left. The others need an invitation or a code.")


def join(
    pending: PendingEvents, player: str, seat: Seat, entropy: str | None, key_x: str | None = None
) -> Event:
    """Seats a player. The caller checks a `link` seat's code, as that is not in the log.

    `key_x` is the `x` of the key with which the seat will sign, if it will.
    """
    match = pending.match
    require_waiting(match, "joined")
    if not 0 <= seat < len(match.seats):
        raise invalid("seat", f"The seats are 0 to {len(match.seats) - 1}.")
    seat_state = match.seats[seat]
    if seat_state.status != "empty" or match.seat_of(player) is not None:
        raise Problem("seat-taken", f"Seat {seat} is taken. Leave out `seat` to get a free one.")
    if seat_state.plan.player not in (None, player):
        raise Problem("forbidden", f"Seat {seat} is kept for another player.")
    if (invited := match.invitation_of(player)) not in (None, seat):
        raise Problem("forbidden", f"Seat {invited} is kept for you. Join that one.")
    key = None if key_x is None else signing_key(key_x)
    return pending.record(
        "player", seat, SeatJoined(player=player, entropy=entropy, signing_key=key)
    )


def leave(pending: PendingEvents, player: str) -> Event:
    """Gives up a seat or declines an invitation. An invited player may still join later."""
    match = pending.match
    seat = match.seat_of(player)
    if seat is None:
        seat = match.invitation_of(player)
    if seat is None:
        raise Problem("forbidden", "You have no seat and no invitation in this match.")
    require_waiting(match, "left")
    seat_state = match.seats[seat]
    if seat_state.status == "empty" and seat_state.vacated:
        raise Problem("wrong-status", "You have already given up this seat.")
    return pending.record("player", seat, SeatLeft(player=player))


def cancel(pending: PendingEvents, player: str) -> Event:
    match = pending.match
    if match.terms.arranged:
        raise Problem("forbidden", "The server arranged this match, so no player can cancel it.")
    if player != match.terms.created_by:
        raise Problem("forbidden", "Only its creator can cancel a match. You may leave it instead.")
    require_waiting(match, "cancelled")
    return pending.record("player", match.seat_of(player), MatchCancelled())


def expire(pending: PendingEvents) -> Event:
    """Cancels a match that has waited too long. Without `join_by`, the caller judges that."""
    match = pending.match
    require_waiting(match, "cancelled")
    if match.paused or (match.join_by is not None and pending.at < match.join_by):
        raise Problem("wrong-status", "The match's `join_by` has not passed.")
    return pending.record("server", None, MatchCancelled(expired=True))


def require_waiting(match: Match, verb: str) -> None:
    if match.status != "waiting":
        hint = " A player may resign." if match.status == "playing" and verb != "joined" else ""
        detail = f"The match is {match.status}, and only a waiting one can be {verb}.{hint}"
        raise Problem("wrong-status", detail)
