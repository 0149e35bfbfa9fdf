"""Making a move."""

from collections.abc import Callable
from functools import wraps

from flask import Response
from marshmallow import fields, validate

from events.commands import moves, refusals
from events.problem import Problem
from games.shapes import Json
from service.http.blueprint import Blueprint, refuses
from service.http.bodies import json_object
from service.http.context import (
    caller,
    claim,
    origin,
    parts,
    reply,
    request_context,
    signed_in,
    timed,
)
from service.http.storing import charged_as
from service.presenter import Confirmed
from service.routes.requests import SignedRequest, about

routes = Blueprint("moves", __name__, url_prefix="/v1/matches/<match_id>", description="Play.")


class MoveRequest(SignedRequest):
    decision = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata=about("`decision.id` from your view. Leave it out for a move from `anytime`."),
    )
    move = fields.Dict(required=True, metadata=about("A listed choice, or any other legal move."))


def _keeps_invalid(route: Callable[..., Response]) -> Callable[..., Response]:
    """Keeps an `invalid` move for the case file. Put it above `arguments`, which refuses some."""

    @wraps(route)
    def keeping(match_id: str) -> Response:
        try:
            return route(match_id=match_id)
        except Problem as problem:
            if problem.code == "invalid":
                context, hustings = request_context(), parts()
                assert context.received_at is not None
                refusals.keep_invalid(
                    hustings.commands,
                    match_id,
                    caller().player,
                    json_object(context.request),
                    problem,
                    received_at=context.received_at,
                    sent_with=hustings.tokens.sent_with(caller()),
                )
            raise

    return keeping


@routes.route("/moves", methods=["POST"])
@signed_in
@timed
@charged_as("play")
@_keeps_invalid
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
        hustings.commands, match_id, player, body["decision"], body["move"], claim(), origin(body)
    )
    if fresh and (seat := match.seat_of(player)) is not None:
        hustings.limits.count_move(player, match.seats[seat].moves_made)
    return reply(hustings.presenter.confirmed(match, player, receipt), 201 if fresh else 200)
