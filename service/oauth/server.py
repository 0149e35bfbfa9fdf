"""Authlib's authorization server, with this service's apps, grants and tokens."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import unquote

import flask
from authlib.integrations.flask_oauth2 import AuthorizationServer
from authlib.oauth2.rfc6749 import InvalidClientError, OAuth2Request
from authlib.oauth2.rfc7009 import RevocationEndpoint
from authlib.oauth2.rfc9207 import IssuerParameter

from games.shapes import Json
from service.accounts.tokens import Caller, Scope
from service.http.context import parts
from service.oauth.apps import LONGEST_CLIENT_ID, SCOPES, App
from service.oauth.code_grant import CodeGrant, HashedChallenge
from service.oauth.device_grant import DeviceEndpoint, DeviceGrant
from service.oauth.granting import Approver, issue_token

Request = OAuth2Request[App, Approver]

# At the level "debug" Authlib logs each token that it issues.
logging.getLogger("authlib").setLevel(logging.INFO)


def issuer() -> str:
    """Returns this service's URL, as the current request reached it."""
    return flask.request.host_url.rstrip("/")


def app_at(client_id: str) -> App:
    """Returns the app with this id. Raises `invalid_client` if that is not an HTTPS URL."""
    if app := App.at(client_id):
        return app
    raise InvalidClientError(
        f"'client_id' must be the app's https:// URL, in at most {LONGEST_CLIENT_ID} ASCII "
        "characters, with no user name or fragment."
    )


def _identify(find: Callable[[str], App | None], request: Request) -> App | None:
    """Returns the app that a request names, in its form or else by HTTP Basic.

    Some libraries send the id only as HTTP Basic, with no secret and its colons unescaped.
    """
    basic = flask.request.authorization
    named = f"{basic.username}:{basic.password}" if basic and basic.type == "basic" else ""
    return find(request.payload.client_id or unquote(named.removesuffix(":")))


def _new_token(client: App, user: Approver, scope: Scope, **_: Any) -> Json:
    return issue_token(client, user, scope)


class _Granted(NamedTuple):
    caller: Caller

    def check_client(self, client: App) -> bool:
        return self.caller.app == client.client_id


class _Revocation(RevocationEndpoint[App, Approver, Any]):
    """Lets an app give up a token of its own (RFC 7009)."""

    CLIENT_AUTH_METHODS = ["none"]  # noqa: RUF012
    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def query_token(self, token_string: str, token_type_hint: str) -> _Granted | None:
        caller = parts().tokens.caller(token_string)
        return _Granted(caller) if caller else None

    def revoke_token(self, token: _Granted, request: Request) -> None:
        parts().tokens.revoke(token.caller.player, token.caller.token_id)


class _Issuer(IssuerParameter):
    """Names this service in each redirect, for apps that talk to several (RFC 9207)."""

    def get_issuer(self) -> str:
        return issuer()


# A token is stored as it is made, so there is nothing left to save.
server = AuthorizationServer[App, Approver](query_client=app_at, save_token=lambda *_: None)
server.scopes_supported = SCOPES
# The consent page says what is wrong with a request before it asks anyone to sign in.
server.defer_anonymous_errors = False
server.register_client_auth_method("none", _identify)
server.register_token_generator("default", _new_token)
server.register_grant(CodeGrant, [HashedChallenge()])
server.register_grant(DeviceGrant)
server.register_endpoint(DeviceEndpoint)
server.register_endpoint(_Revocation)
server.register_extension(_Issuer())
