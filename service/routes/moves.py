"""Making a move."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

import orjson
from flask import Response
from marshmallow import fields, validate

from events.commands import moves, refusals
from events.match import Match
from events.problem import Problem
from events.store.connections import STORE_ERRORS
from games.shapes import Json, StrictSchema
from projections.view_types import View
from service.http import tracing
from service.http.blueprint import Blueprint, refuses
from service.http.bodies import json_object
from service.http.context import (
    JsonResponse,
    caller,
    claim,
    origin,
    parts,
    request_context,
    signed_in,
    timed,
)
from service.http.storing import charged_as
from service.live import long_polls
from service.live.wakeups import Flag
from service.presenter import Confirmed
from service.routes.requests import SignedRequest, about, wait_seconds

routes = Blueprint("moves", __name__, url_prefix="/v1/matches/<match_id>", description="Play.")


class MoveRequest(SignedRequest):
    decision = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata=about("`decision.id` from your view. Leave it out for a move from `anytime`."),
    )
    move = fields.Dict(required=True, metadata=about("A listed choice, or any other legal move."))


class MoveQuery(StrictSchema):
    wait = wait_seconds(
        "Seconds to hold the reply, until you have a decision or an offer to answer or the match "
        "is over. The move is recorded at once."
    )


class _Recorded(JsonResponse):
    """A move's reply before its view is built. It has all that an idempotency key keeps."""

    def __init__(self, match: Match, receipt: Json, status: int) -> None:
        view = {"id": match.id, "seq": match.seq}
        super().__init__({"seq": receipt["seq"], "receipt": receipt, "view": view}, status)
        self.match = match


def _adds_view(route: Callable[..., Response]) -> Callable[..., Response]:
    """Completes a move's reply with the view, after any `wait`.

    Put it above `signed_in`. An idempotency key then has its reply before the wait begins, so a
    retry is not `in-progress`, and is held in the same way.
    """

    @routes.arguments(MoveQuery, location="query")
    @wraps(route)
    def adding(query: Json, match_id: str) -> Response:
        hustings = parts()
        if not query["wait"]:
            if isinstance(response := route(match_id=match_id), _Recorded):
                _set_view(response, hustings.presenter.own_view(response.match, caller().player))
            return response
        with long_polls.watching_turn(match_id) as flag:
            try:
                response = route(match_id=match_id)
            finally:
                tracing.record_time(request_context())
            if isinstance(response, _Recorded):
                match = response.match
            else:  # the stored reply of an idempotency key
                match = hustings.referee.load(match_id)
            _set_view(response, _view_at_turn(flag, match, query["wait"]))
        return response

    @wraps(adding)
    def token_first(match_id: str) -> Response:
        caller()  # a missing token is reported before a wrong query
        return adding(match_id=match_id)

    return token_first


def _view_at_turn(flag: Flag, match: Match, seconds: float) -> View:
    presenter, player = parts().presenter, caller().player
    # The move is confirmed, so if Redis fails or the token is revoked, its receipt is still due.
    # It then comes with the view that it would have had with no wait.
    with suppress(Problem, *STORE_ERRORS):
        if (later := long_polls.wait_for_turn(flag, match, seconds)) is not match:
            long_polls.require_token()
            return presenter.own_view(later, player)
    return presenter.own_view(match, player)


def _set_view(response: Response, view: View) -> None:
    response.set_data(orjson.dumps(orjson.loads(response.get_data()) | {"view": view}))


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
@_adds_view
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
    always safe: it gets 200, with the first `seq` and `receipt`. With `wait`, one request is a
    whole turn: `seq` and `receipt` are the move's, and `view` is as the wait ends.
    """
    hustings, player = parts(), caller().player
    request_context().repeatable = body["decision"] is not None
    match, receipt, fresh = moves.make_move(
        hustings.commands, match_id, player, body["decision"], body["move"], claim(), origin(body)
    )
    if fresh and (seat := match.seat_of(player)) is not None:
        hustings.limits.count_move(player, match.seats[seat].moves_made)
    return _Recorded(match, receipt, 201 if fresh else 200)
