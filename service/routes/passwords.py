"""Setting a password, and signing in with it."""

from flask import Response
from marshmallow import fields, validate

from games.shapes import Json, StrictSchema
from service.accounts.passwords import LONGEST_PASSWORD, SHORTEST_PASSWORD
from service.accounts.players import NewPlayerReply
from service.http.blueprint import Blueprint, refuses
from service.http.context import address, caller, owner_only, parts, reply, signed_in
from service.routes.players import FromDevice, device_in
from service.routes.requests import about

routes = Blueprint("passwords", __name__, url_prefix="/v1", description="Signing in again.")


class NewPassword(StrictSchema):
    password = fields.String(
        required=True,
        validate=validate.Length(SHORTEST_PASSWORD, LONGEST_PASSWORD),
        metadata=about("Any characters. Only its Argon2id hash is stored."),
    )
    current = fields.String(
        load_default=None, metadata=about("The password that it replaces, if there is one.")
    )


class Credentials(FromDevice):
    name = fields.String(
        required=True, validate=validate.Length(1, 200), metadata=about("In any case.")
    )
    password = fields.String(required=True)


@routes.route("/me/password", methods=["PUT"])
@signed_in
@owner_only
@routes.arguments(NewPassword)
@routes.response(204)
def set_password(body: Json) -> Response:
    """Set or change my password

    A password is optional, and lets you sign in when you have no token. Your tokens stay valid.
    """
    parts().passwords.change(caller().player, body["password"], body["current"])
    return Response(status=204)


@routes.route("/sign-in", methods=["POST"])
@routes.arguments(Credentials)
@routes.response(201, NewPlayerReply)
@refuses("forbidden")
def sign_in(body: Json) -> Response:
    """Sign in with a name and a password

    It gives a new token with the scope `play`. If you already have as many tokens as are allowed,
    the one that was used least recently is revoked. Tries are limited by name and by address.
    """
    player = parts().sign_in(body["name"], body["password"], address(), device_in(body))
    return reply(player, 201)
