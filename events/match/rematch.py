"""The id and the terms of a finished match's rematch."""

import hashlib

from events.match.seat_state import SeatState
from events.match.state import Match
from events.match.terms import SeatPlan, Terms, agree
from events.problem import Problem
from games import registry


def rematch_id(parent_id: str, cancelled: int = 0) -> str:
    """Returns the id of the rematch that follows so many cancelled ones.

    It is derived from the parent's id, so that everyone who asks gets the same rematch.
    """
    name = f"rematch:{parent_id}" + (f":{cancelled}" if cancelled else "")
    return parent_id[:2] + hashlib.sha256(name.encode()).hexdigest()[:24]


def rematch_terms(parent: Match, asker: str, *, join: bool) -> Terms:
    """Returns the parent's terms with a new seed, and its winner in the starting seat.

    A rated match's rematch is rated while its rules are the newest, and draws its starting seat.
    Raises a Problem if the asker had no part in the parent, or it is not finished.
    """
    before = parent.terms
    if parent.seat_of(asker) is None and asker != before.created_by:
        raise Problem("forbidden", "Only its players and its creator can ask for a rematch.")
    if parent.result is None:
        detail = f"The match is {parent.status}, and only a finished one has a rematch."
        raise Problem("wrong-status", detail)
    best_first = [place["seat"] for place in parent.result["standings"]]
    winner = next((seat for seat in best_first if seat in parent.result["winners"]), None)
    rated = before.rated and parent.game is registry.find(before.game)
    return agree(
        parent.game,
        [_plan(seat_state, asker if join else None) for seat_state in parent.seats],
        asker,
        options=before.options,
        clock=before.clock,
        visibility=before.visibility,
        bot_delay_ms=before.bot_delay_ms,
        tags=before.tags,
        first_seat=None if rated else winner,
        rated=rated,
        rematch_of=parent.id,
    )


def _plan(seat_state: SeatState, seated_at_once: str | None) -> SeatPlan:
    if seat_state.is_bot:
        return seat_state.plan
    return SeatPlan("me" if seat_state.player == seated_at_once else "invite", seat_state.player)
