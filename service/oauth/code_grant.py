"""The code grant (RFC 6749) with PKCE (RFC 7636): a browser carries a code to the app."""

from dataclasses import dataclass

from authlib.oauth2.rfc6749 import (
    AuthorizationCodeGrant,
    AuthorizationCodeMixin,
    InvalidGrantError,
    OAuth2Request,
)
from authlib.oauth2.rfc7636 import CodeChallenge

from games.shapes import Json
from service.http.context import parts
from service.oauth.apps import App
from service.oauth.granting import Approver

CODE_SECONDS = 60


@dataclass
class Code(AuthorizationCodeMixin):
    client_id: str
    scope: str
    redirect_uri: str
    code_challenge: str
    by: list[str]
    expired: bool
    code_challenge_method = "S256"

    def get_redirect_uri(self) -> str:
        return self.redirect_uri

    def get_scope(self) -> str:
        return self.scope


class HashedChallenge(CodeChallenge):
    """With `plain`, whoever saw the request could use its code."""

    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012


class CodeGrant(AuthorizationCodeGrant[App, Approver, Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012

    def save_authorization_code(self, code: str, request: OAuth2Request[App, Approver]) -> None:
        record = {
            "client_id": request.client.client_id,
            "scope": request.scope,
            "redirect_uri": request.payload.redirect_uri,
            "code_challenge": request.payload.data["code_challenge"],
            "by": list(request.user),
        }
        parts().oauth_codes.add("code", code, record, CODE_SECONDS)

    def query_authorization_code(self, code: str, client: App) -> Code | None:
        """Finds a used code even after its minute, so that a replay is still noticed."""
        codes = parts().oauth_codes
        found = codes.find("code", code)
        if not found or found["client_id"] != client.client_id:
            return None
        return None if found["expired"] and not codes.find("used", code) else Code(**found)

    def authenticate_user(self, authorization_code: Code) -> Approver:
        """Marks the code as used. A second use revokes the token of the first (RFC 6749, 4.1.2).

        Authlib calls this once it has checked the verifier, so the code alone revokes nothing.
        """
        codes, code = parts().oauth_codes, self.request.form["code"]
        by = Approver(*authorization_code.by)
        if codes.add("used", code, {}, CODE_SECONDS):
            return by
        if earlier := codes.find("token", code):
            parts().tokens.revoke(by.player, earlier["id"])
        raise InvalidGrantError("This code has been used.")

    def save_token(self, token: Json) -> None:
        if issued := parts().tokens.caller(token["access_token"]):
            record = {"id": issued.token_id}
            parts().oauth_codes.add("token", self.request.form["code"], record, CODE_SECONDS)

    def delete_authorization_code(self, authorization_code: Code) -> None:
        """Does nothing: the code's record is needed to check a replay."""
