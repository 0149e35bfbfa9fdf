"""Taking a seat, and giving it up."""

from collections.abc import Callable

from flask import Response
from marshmallow import fields, validate

from events.match import Match, play, seating
from events.match.pending_events import PendingEvents
from events.problem import Problem, invalid
from events.proof import receipts
from games.protocol import Seat
from games.shapes import Json, StrictInteger, StrictSchema
from projections.viewer import may_see
from projections.views import summary
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, parts, reply, signed_in
from service.routes.requests import HEX_32_BYTES, NoFields, about, from_

routes = Blueprint(
    "seats", __name__, url_prefix="/v1/matches/<match_id>", description="Joining and leaving."
)


class Join(StrictSchema):
    seat = StrictInteger(
        load_default=None,
        validate=from_(0),
        metadata=about("If left out: the code's seat, my invitation, or the first open one."),
    )
    entropy = fields.String(
        load_default=None,
        validate=HEX_32_BYTES,
        metadata=about("Your own 32 random bytes, which keep the server from choosing the deal."),
    )
    code = fields.String(
        load_default=None,
        validate=validate.Length(1, 100),
        metadata=about("The code of a `link` seat, from the match's creator."),
    )


@routes.route("/join", methods=["POST"])
@signed_in
@routes.arguments(Join)
@routes.response(201, "Confirmed")
@refuses("forbidden", "seat-taken", "wrong-status")
def join_match(body: Json, match_id: str) -> Response:
    """Join a match

    The last join starts it. Keep the receipt: it proves which entropy you gave, and when.
    """
    hustings, player = parts(), caller().player

    def command(pending: PendingEvents) -> None:
        seat = _seat_to_join(pending.match, player, body)
        if player != pending.match.terms.created_by:
            hustings.limits.require_room_for_a_match(player)
        seating.join(pending, player, seat, body["entropy"] and body["entropy"].lower())
        seating.start_if_full(pending)

    match, (joined, *_), _ = hustings.referee.submit(match_id, command, claim())
    receipt = receipts.for_join(hustings.keyring.current, match, joined)
    view = hustings.presenter.own_view(match, player)
    return reply({"seq": joined["seq"], "receipt": receipt, "view": view}, 201)


@routes.route("/leave", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, "Confirmed")
@refuses("forbidden", "wrong-status")
def leave_match(body: Json, match_id: str) -> Response:
    """Give up a seat, or decline an invitation

    Only while the match waits. A seat that was kept for you stays kept, marked `declined`.
    """
    return _confirm(match_id, seating.leave)


@routes.route("/cancel", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, "Confirmed")
@refuses("forbidden", "wrong-status")
def cancel_match(body: Json, match_id: str) -> Response:
    """Call off a match

    Only by its creator, and only while it waits.
    """
    return _confirm(match_id, seating.cancel)


@routes.route("/resign", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, "Confirmed")
@refuses("forbidden", "wrong-status")
def resign_match(body: Json, match_id: str) -> Response:
    """Resign

    Default moves play the seat on. It ranks last, and cannot win.
    """
    return _confirm(match_id, _resign)


def _resign(pending: PendingEvents, player: str) -> None:
    seat = pending.match.seat_of(player)
    if seat is None:
        raise Problem("forbidden", "You have no seat in this match.")
    play.resign(pending, seat)


def _confirm(match_id: str, decide: Callable[[PendingEvents, str], object]) -> Response:
    hustings, player = parts(), caller().player

    def command(pending: PendingEvents) -> None:
        hustings.reader.admit(match_id, player)
        decide(pending, player)

    match, (event, *_), _ = hustings.referee.submit(match_id, command, claim())
    then = match if match.seq == event["seq"] else hustings.referee.replay(match_id, event["seq"])
    receipt = receipts.for_head(hustings.keyring.current, then)
    view = hustings.presenter.own_view(match if may_see(summary(match), player) else then, player)
    return reply({"seq": event["seq"], "receipt": receipt, "view": view}, 201)


def _seat_to_join(match: Match, player: str, body: Json) -> Seat:
    hustings, wanted = parts(), body["seat"]
    linked = hustings.invite_codes.seat_for(match, body["code"]) if body["code"] else None
    if linked is None:
        hustings.reader.admit(match.id, player)
    _refuse_a_second_seat(match, player)
    seating.require_waiting(match, "joined")
    if body["code"] and linked is None:
        raise Problem("forbidden", "That code is wrong, or has been used. Ask for a new link.")
    if linked is not None:
        if wanted not in (None, linked):
            raise invalid("seat", f"That code is for seat {linked}.")
        return linked
    if wanted is None:
        return seating.seat_for(match, player)
    for seat_state in match.seats[wanted : wanted + 1]:
        if seat_state.plan.kind == "link" and seat_state.status == "empty":
            raise Problem("forbidden", f"Seat {wanted} needs its `code`, which the creator has.")
    return int(wanted)


def _refuse_a_second_seat(match: Match, player: str) -> None:
    """Gives the receipt again, for a client that lost the reply to its join."""
    seat, hustings = match.seat_of(player), parts()
    joined = seat is not None and hustings.referee.log.event(match.id, match.seats[seat].joined_seq)
    if joined:
        receipt = receipts.for_join(hustings.keyring.current, match, joined)
        detail = f"You already hold seat {seat}, and a player holds at most one."
        raise Problem("seat-taken", detail, seq=joined["seq"], receipt=receipt)
