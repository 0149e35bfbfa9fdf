"""Making a move."""

from flask import Response
from marshmallow import fields, validate

from events.commands import moves
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, parts, reply, request_context, signed_in
from service.http.storing import charged_as
from service.presenter import Confirmed
from service.routes.requests import about

routes = Blueprint("moves", __name__, url_prefix="/v1/matches/<match_id>", description="Play.")


class MoveRequest(StrictSchema):
    decision = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata=about("`decision.id` from your view. Leave it out for a move from `anytime`."),
    )
    move = fields.Dict(required=True, metadata=about("A listed choice, or any other legal move."))


@routes.route("/moves", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(MoveRequest)
@routes.response(201, Confirmed)
@routes.alt_response(200, schema="Confirmed", description="A repeat. Nothing was appended.")
@refuses(
    "forbidden", "rate-limited", "wrong-status", "decision-closed", "offer-closed", "illegal-move"
)
def make_move(body: Json, match_id: str) -> Response:
    """Make a move

    The reply comes once the move is on disk. Sending the same `decision` and `move` again is
    always safe: it gets 200, with the first `seq` and `receipt`.
    """
    hustings, player = parts(), caller().player
    request_context().repeatable = body["decision"] is not None
    match, receipt, fresh = moves.make_move(
        hustings.commands, match_id, player, body["decision"], body["move"], claim()
    )
    if fresh and (seat := match.seat_of(player)) is not None:
        hustings.limits.count_move(player, match.seats[seat].moves_made)
    return reply(hustings.presenter.confirmed(match, player, receipt), 201 if fresh else 200)
