"""What the consent page asks, and the player's answer to an app."""

from dataclasses import dataclass
from typing import Annotated, Any

from authlib.oauth2.rfc6749 import OAuth2Error
from flask import Request, Response, request
from marshmallow import fields, validate

from events.problem import Problem, invalid
from games.shapes import Json, StrictBoolean, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, owner_only, reply, signed_in, without_retries
from service.oauth import device_grant
from service.oauth.apps import origin_of
from service.oauth.granting import Approver, approver
from service.oauth.server import app_at, server
from service.routes.requests import Matching, about
from service.routes.web import client_page

routes = Blueprint("consent", __name__, description="A player's answer to an app.")

_HTML = {"schema": {"type": "string"}, "content_type": "text/html"}


class UserCode(StrictSchema):
    user_code = fields.String(
        required=True,
        validate=validate.Length(1, 40),
        metadata=about("The code that the app shows. Case, spaces and hyphens do not matter."),
    )


class AuthorizationQuery(StrictSchema):
    query = fields.String(
        required=True,
        validate=Matching("[!-~]{1,4000}", "a URL's query, of at most 4,000 characters"),
        metadata=about("The query with which the app sent the player to /authorize."),
    )


class _Answer(StrictSchema):
    allow = StrictBoolean(required=True, metadata=about("Whether the app gets a token."))


class DeviceAnswer(UserCode, _Answer):
    pass


class AuthorizationAnswer(AuthorizationQuery, _Answer):
    pass


@dataclass
class AppRequest:
    """What an app asks for."""

    client_id: str
    host: Annotated[str, "The host of `client_id`."]
    scope: Annotated[str, "`delegate` or `read`."]
    goes_to: Annotated[str | None, "The host that gets the grant. Null for a device."]
    verified: Annotated[bool, "Whether that is `host`. If not, `host` is only the app's claim."]


@dataclass
class AuthorizationAnswered:
    """How the app is told of the answer."""

    redirect_to: Annotated[str, "Send the browser here. It holds the code, or the refusal."]


@routes.route("/device")
@routes.response(200, **_HTML)
def get_device_page() -> Response:
    """Enter an app's code in a browser"""
    return client_page()


@routes.route("/v1/consent/device")
@routes.arguments(UserCode, location="query")
@routes.response(200, AppRequest)
@refuses("not-found")
def get_device_request(query: Json) -> Response:
    """See what a device asks for

    Wrong codes are limited by address.
    """
    return reply(_of_device(device_grant.waiting(query["user_code"])))


@routes.route("/v1/consent/device", methods=["POST"])
@signed_in
@owner_only
@routes.arguments(DeviceAnswer)
@routes.response(200, AppRequest)
@refuses("not-found", "rate-limited")
def answer_device(body: Json) -> Response:
    """Allow or deny a device

    The app learns of it at its next poll.
    """
    asked, me = device_grant.waiting(body["user_code"]), caller()
    by = approver(me) if body["allow"] else Approver(me.player, me.token_id)
    device_grant.answer(body["user_code"], by, body["allow"])
    return reply(_of_device(asked))


@routes.route("/authorize")
@routes.response(200, **_HTML)
@routes.alt_response(400, description="The page says what is wrong.", **_HTML)
def get_consent_page() -> Response:
    """Ask a player's consent in a browser

    The code grant starts here. The query has `response_type=code`, `client_id`, `redirect_uri`,
    `code_challenge` and `code_challenge_method=S256`, and may have `scope` and `state`.
    """
    page = client_page()
    try:
        _grant(request.query_string.decode("latin-1"))
    except Problem:
        # Never a redirect. Anyone can be an app, so that would send visitors to any site unasked.
        page.status_code = 400
    return page


@routes.route("/v1/consent/code")
@routes.arguments(AuthorizationQuery, location="query")
@routes.response(200, AppRequest)
def get_authorization_request(query: Json) -> Response:
    """See what an app asks for"""
    grant = _grant(query["query"])
    app, target = grant.client, origin_of(grant.redirect_uri)
    assert target, "the grant has checked it"
    verified = target == app.origin and not target.is_loopback
    return reply(
        AppRequest(app.client_id, app.origin.host, grant.request.scope, target.host, verified)
    )


@routes.route("/v1/consent/code", methods=["POST"])
@signed_in
@owner_only
@without_retries
@routes.arguments(AuthorizationAnswer)
@routes.response(200, AuthorizationAnswered)
@refuses("rate-limited")
def answer_authorization(body: Json) -> Response:
    """Allow or deny an app

    `Idempotency-Key` is ignored, as no code is kept for a retry.
    """
    grant = _grant(body["query"])
    by = approver(caller()) if body["allow"] else None
    redirect = server.create_authorization_response(grant.request, by, grant)
    return reply(AuthorizationAnswered(redirect.headers["Location"]))


def _of_device(asked: Json) -> AppRequest:
    app = app_at(asked["client_id"])
    return AppRequest(app.client_id, app.origin.host, asked["scope"], None, False)


def _grant(query: str) -> Any:
    """Returns Authlib's grant for an authorization request. Raises `invalid` if that is wrong."""
    as_sent = Request(request.environ | {"REQUEST_METHOD": "GET", "QUERY_STRING": query})
    try:
        return server.get_consent_grant(as_sent)
    except OAuth2Error as error:
        raise invalid("query", f"{error.error}. {error.description}".strip()) from None
