"""Taking a seat, giving it up, and proposals."""

from typing import Any, get_args

from flask import Response, request
from marshmallow import EXCLUDE, ValidationError, fields, post_load, pre_load, validate

from events.commands import seats
from events.commands.context import Confirmation
from events.match.event_types.proposals import ProposalKind
from events.problem import no_such_match
from games.shapes import Json, StrictInteger, StrictSchema
from projections.view_types import MatchSummary
from projections.viewer import may_see
from projections.views import summary
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, origin, parts, reply, signed_in
from service.http.storing import charged_as
from service.presenter import Confirmed
from service.routes.requests import HEX_32_BYTES, NoFields, SignedRequest, about, from_

routes = Blueprint(
    "seats",
    __name__,
    url_prefix="/v1/matches/<match_id>",
    description="Joining, leaving and pausing.",
)
# A header, since addresses are logged.
_CODE: Json = {
    "in": "header",
    "name": "Invitation-Code",
    "required": True,
    "description": "The `code` of a `link` seat.",
    "schema": {"type": "string"},
}


class NewSigningKey(StrictSchema):
    """An Ed25519 public key, as an RFC 8037 JWK. Other members, such as `kid`, are ignored."""

    class Meta:
        unknown = EXCLUDE

    kty = fields.String(required=True, validate=validate.OneOf(["OKP"]))
    crv = fields.String(required=True, validate=validate.OneOf(["Ed25519"]))
    x = fields.String(required=True, metadata=about("The key, in unpadded base64url."))

    @pre_load
    def _refuse_a_private_key(self, jwk: Any, **_: object) -> Any:
        if isinstance(jwk, dict) and "d" in jwk:
            raise ValidationError("This is the private half. Make a new key, and keep `d`.", "d")
        return jwk

    @post_load
    def _as_x(self, jwk: Json, **_: object) -> str:
        return str(jwk["x"])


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
    signing_key = fields.Nested(
        NewSigningKey,
        load_default=None,
        metadata=about("With it, you sign every move, proposal and resignation of this seat."),
    )


class NewProposal(SignedRequest):
    kind = fields.String(required=True, validate=validate.OneOf(get_args(ProposalKind)))


@routes.route("/invitation")
@routes.response(200, MatchSummary)
@routes.doc(parameters=[_CODE])
def get_invitation(match_id: str) -> Response:
    """Read what a link invites me to

    The terms and the seats of a waiting match, even a private one, for whoever has the code of one
    of its empty `link` seats. With a code that is wrong or used, it is 404.
    """
    hustings, code = parts(), request.headers.get(_CODE["name"], "")
    match = hustings.referee.load(match_id)
    if hustings.commands.invite_codes.seat_for(match, code) is None:
        raise no_such_match()
    return reply(hustings.presenter.summaries([summary(match)], None)[0])


@routes.route("/join", methods=["POST"])
@signed_in
@charged_as("match")
@routes.arguments(Join)
@routes.response(201, Confirmed)
@refuses("forbidden", "seat-taken", "wrong-status", "rate-limited")
def join_match(body: Json, match_id: str) -> Response:
    """Join a match

    The last join starts it. Keep the receipt: it proves which entropy and key you gave, and when.
    """
    wanted = seats.JoinRequest(**body)
    return _confirmed(
        seats.join_match(parts().commands, match_id, caller().player, wanted, claim())
    )


@routes.route("/leave", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(NoFields)
@routes.response(201, Confirmed)
@refuses("forbidden", "wrong-status")
def leave_match(body: Json, match_id: str) -> Response:
    """Give up a seat, or decline an invitation

    Only while the match waits. A seat that was kept for you stays kept, marked `declined`.
    """
    return _confirmed(seats.leave_match(parts().commands, match_id, caller().player, claim()))


@routes.route("/cancel", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(NoFields)
@routes.response(201, Confirmed)
@refuses("forbidden", "wrong-status")
def cancel_match(body: Json, match_id: str) -> Response:
    """Call off a match

    Only by its creator, and only while it waits.
    """
    return _confirmed(seats.cancel_match(parts().commands, match_id, caller().player, claim()))


@routes.route("/resign", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(SignedRequest)
@routes.response(201, Confirmed)
@refuses("forbidden", "wrong-status")
def resign_match(body: Json, match_id: str) -> Response:
    """Resign

    The seat cannot win, and ranks below those that stay. The game's rules say whether its turns
    are skipped or played by default moves.
    """
    commands, player = parts().commands, caller().player
    return _confirmed(seats.resign_match(commands, match_id, player, claim(), origin(body)))


@routes.route("/proposals", methods=["POST"])
@signed_in
@charged_as("play", when=lambda body: body.get("kind") == "resume")
@routes.arguments(NewProposal)
@routes.response(201, Confirmed)
@routes.alt_response(200, schema="Confirmed", description="A repeat. Nothing was appended.")
@refuses("forbidden", "wrong-status", "rate-limited")
def make_proposal(body: Json, match_id: str) -> Response:
    """Propose to pause, resume or abandon

    `pause` and `abandon` take effect once every person who is still playing has sent the same.
    Your next move withdraws your proposal. `resume` needs only one player, and comes by itself
    after 30 days. An abandoned match counts for nobody, so that is refused once a seat has left.
    """
    commands, player = parts().commands, caller().player
    return _confirmed(
        seats.make_proposal(commands, match_id, player, body["kind"], claim(), origin(body))
    )


def _confirmed(confirmation: Confirmation) -> Response:
    hustings, player, (match, receipt, fresh) = parts(), caller().player, confirmation
    if not may_see(summary(match), player):
        # A retry, by a player who has left a private match: show nothing that came later.
        match = hustings.referee.replay(match.id, receipt["seq"])
    return reply(hustings.presenter.confirmed(match, player, receipt), 201 if fresh else 200)
