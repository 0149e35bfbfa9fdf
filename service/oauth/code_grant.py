"""The code grant (RFC 6749) with PKCE (RFC 7636): a browser carries a code to the app."""

from dataclasses import dataclass

from authlib.oauth2.rfc6749 import (
    AuthorizationCodeGrant,
    AuthorizationCodeMixin,
    InvalidGrantError,
    OAuth2Request,
)
from authlib.oauth2.rfc7636 import CodeChallenge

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
        found = parts().oauth_codes.find("code", code)
        usable = found and not found["expired"] and found["client_id"] == client.client_id
        return Code(**found) if found and usable else None

    def authenticate_user(self, authorization_code: Code) -> Approver:
        """Spends the code. Authlib calls this once all else is checked, and before it issues."""
        if not parts().oauth_codes.spend("code", self.request.form["code"]):
            raise InvalidGrantError("This code has been used.")
        return Approver(*authorization_code.by)

    def delete_authorization_code(self, authorization_code: Code) -> None:
        """Does nothing: by now a second request could have been given a token too."""
