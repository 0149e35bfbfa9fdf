"""The OAuth 2 endpoints that apps call. Their requests and errors follow the RFCs."""

from collections.abc import Callable
from typing import Annotated, NotRequired, TypedDict

from authlib.oauth2.rfc6749 import InvalidRequestError
from flask import Response, request

from events.problem import Problem
from service.http import bodies
from service.http.blueprint import Blueprint, Route
from service.http.context import address, parts, reply
from service.http.storing import charged_as
from service.oauth.apps import SCOPES
from service.oauth.code_grant import CodeGrant
from service.oauth.device_grant import DeviceGrant
from service.oauth.server import issuer, server

FORM = "application/x-www-form-urlencoded"

routes = Blueprint("oauth", __name__, description="OAuth 2, for apps that act for players.")


class OAuthMetadata(TypedDict):
    """Where the endpoints are, and what they support (RFC 8414)."""

    issuer: str
    authorization_endpoint: str
    device_authorization_endpoint: str
    token_endpoint: str
    revocation_endpoint: str
    scopes_supported: list[str]
    response_types_supported: list[str]
    response_modes_supported: list[str]
    grant_types_supported: list[str]
    code_challenge_methods_supported: list[str]
    token_endpoint_auth_methods_supported: list[str]
    revocation_endpoint_auth_methods_supported: list[str]
    authorization_response_iss_parameter_supported: bool


class DeviceCodes(TypedDict):
    """A device grant that awaits the player."""

    device_code: Annotated[str, "Keep it secret, and poll the token endpoint with it."]
    user_code: Annotated[str, "Show it to the player."]
    verification_uri: Annotated[str, "Where the player enters it."]
    verification_uri_complete: Annotated[str, "The same, with the code filled in."]
    expires_in: Annotated[int, "Seconds for which both codes work."]
    interval: Annotated[int, "Seconds to wait between polls."]


class AccessToken(TypedDict):
    """An app's token. It works until it is revoked."""

    access_token: str
    token_type: Annotated[str, "Always `Bearer`."]
    scope: str


class TokenRevoked(TypedDict):
    """An empty object."""


class OAuthError(TypedDict):
    """A refusal, as RFC 6749 has it."""

    error: Annotated[str, "Such as `invalid_grant`, `authorization_pending` or `slow_down`."]
    error_description: NotRequired[str]


def _takes_form(*required: str, **described: str) -> Callable[[Route], Route]:
    """Documents a route's form and its refusals, and lets an app name itself by HTTP Basic."""
    described = {"client_id": "The app's HTTPS URL."} | described
    texts = {name: {"type": "string", "description": text} for name, text in described.items()}
    schema = {"type": "object", "properties": texts, "required": ["client_id", *required]}
    body = {"required": True, "content": {FORM: {"schema": schema}}}

    def mark(route: Route) -> Route:
        route = routes.doc(requestBody=body)(route)
        route = routes.alt_response(400, schema="OAuthError", description="Refused.")(route)
        vars(route)["allows_basic"] = True
        return route

    return mark


routes.reply_types.append(OAuthError)


def _answered(respond: Callable[[], Response]) -> Response:
    """Reads the form within the limits on any body, and has Authlib answer it."""
    try:
        bodies.raw(request)
    except Problem as problem:
        if problem.code != "malformed":
            raise
        return server.handle_error_response(request, InvalidRequestError(problem.detail))
    if request.mimetype != FORM:
        return server.handle_error_response(request, InvalidRequestError(f"Send {FORM}."))
    response = respond()
    del response.headers["Cache-Control"]  # every reply gets it later
    return response


@routes.route("/.well-known/oauth-authorization-server")
@routes.response(200, OAuthMetadata)
def get_oauth_metadata() -> Response:
    """Find the OAuth endpoints

    An app need not register. Its `client_id` is its HTTPS URL, and it has no secret.
    """
    return reply(metadata(issuer()))


def metadata(url: str) -> OAuthMetadata:
    return {
        "issuer": url,
        "authorization_endpoint": f"{url}/authorize",
        "device_authorization_endpoint": f"{url}/v1/oauth/device",
        "token_endpoint": f"{url}/v1/oauth/token",
        "revocation_endpoint": f"{url}/v1/oauth/revoke",
        "scopes_supported": list(SCOPES),
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": [CodeGrant.GRANT_TYPE, DeviceGrant.GRANT_TYPE],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": True,
    }


@routes.route("/v1/oauth/device", methods=["POST"])
@_takes_form(scope="`delegate`, which is the default, or `read`.")
@routes.response(200, DeviceCodes)
def start_device_grant() -> Response:
    """Start a device grant

    For an app with no browser of its own, such as a chat bot (RFC 8628).
    """
    parts().limits.count_grant(address())
    return _answered(lambda: server.create_endpoint_response("device_authorization"))


@routes.route("/v1/oauth/token", methods=["POST"])
@_takes_form(
    "grant_type",
    grant_type=f"`{CodeGrant.GRANT_TYPE}` or `{DeviceGrant.GRANT_TYPE}`.",
    device_code="For the device grant.",
    code="For the code grant.",
    code_verifier="For the code grant.",
    redirect_uri="For the code grant: the one to which the code was sent.",
)
@routes.response(200, AccessToken)
def exchange_code() -> Response:
    """Exchange a code for a token

    A code works once. Until the player has answered, a device is told `authorization_pending`.
    """
    return _answered(server.create_token_response)


@routes.route("/v1/oauth/revoke", methods=["POST"])
@charged_as("play")
@_takes_form("token", token="A token that was granted to this app.")
@routes.response(200, TokenRevoked)
def give_up_token() -> Response:
    """Give up an app's token

    The reply is the same if the token is unknown, or has been revoked already (RFC 7009).
    """
    return _answered(lambda: server.create_endpoint_response("revocation"))
