"""An app, which is known only by its URL. Nothing is registered, and the URL is never fetched."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from authlib.oauth2.rfc6749 import ClientMixin

SCOPES = ("delegate", "read")
LONGEST_CLIENT_ID, LONGEST_REDIRECT_URI = 200, 1000

# Narrower than a URL may be, so that a browser finds the same host in it: ASCII only, and no user
# name, backslash or fragment.
_URL = re.compile(
    r"(https?)://([a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[::1\])(?::([1-9][0-9]{0,4}))?"
    r"(?:[/?][\w.~%!$&'()*+,;=:@/?\[\]-]*)?",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_LOOPBACK = ("127.0.0.1", "[::1]", "localhost")


class Origin(NamedTuple):
    scheme: str
    hostname: str
    port: int

    @property
    def host(self) -> str:
        """The name, and the port if that is not the scheme's own."""
        usual = self.port == _DEFAULT_PORTS[self.scheme]
        return self.hostname if usual else f"{self.hostname}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.hostname in _LOOPBACK


def origin_of(url: str) -> Origin | None:
    """Returns a URL's origin, or None if it is not a plain HTTP or HTTPS URL."""
    if not (found := _URL.fullmatch(url)):
        return None
    scheme = found[1].lower()
    port = int(found[3] or _DEFAULT_PORTS[scheme])
    return Origin(scheme, found[2].lower(), port) if port < 2**16 else None


@dataclass(frozen=True)
class App(ClientMixin):
    """A public client: it has no secret. Its methods are those that Authlib asks of one."""

    client_id: str
    origin: Origin

    @classmethod
    def at(cls, client_id: str) -> Self | None:
        """Returns the app with this `client_id`, or None if that is not an HTTPS URL."""
        origin = origin_of(client_id) if len(client_id) <= LONGEST_CLIENT_ID else None
        return cls(client_id, origin) if origin and origin.scheme == "https" else None

    def get_client_id(self) -> str:
        return self.client_id

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        """A token has one scope, and `delegate` includes `read`."""
        return "read" if set((scope or "").split()) == {"read"} else "delegate"

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        origin = origin_of(redirect_uri) if len(redirect_uri) <= LONGEST_REDIRECT_URI else None
        return origin is not None and (origin == self.origin or origin.is_loopback)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type != "refresh_token"
