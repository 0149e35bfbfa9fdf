"""The device grant (RFC 8628): an app shows a short code, and the player enters it here."""

import re
from dataclasses import dataclass
from typing import Any

from authlib.oauth2.rfc6749 import InvalidGrantError
from authlib.oauth2.rfc8628 import (
    DeviceAuthorizationEndpoint,
    DeviceCodeGrant,
    DeviceCredentialMixin,
)
from flask import request

from events.problem import Problem
from games.shapes import Json
from service.http.context import address, parts
from service.oauth.apps import App
from service.oauth.granting import Approver

DEVICE_SECONDS, POLL_SECONDS = 600, 5


@dataclass
class DeviceRequest(DeviceCredentialMixin):
    device_code: str
    user_code: str
    client_id: str
    scope: str
    expired: bool

    def get_client_id(self) -> str:
        return self.client_id

    def get_scope(self) -> str:
        return self.scope

    def get_user_code(self) -> str:
        return self.user_code

    def is_expired(self) -> bool:
        return self.expired


class DeviceEndpoint(DeviceAuthorizationEndpoint[App, Approver]):
    """Starts a grant."""

    CLIENT_AUTH_METHODS = ["none"]  # noqa: RUF012
    EXPIRES_IN, INTERVAL = DEVICE_SECONDS, POLL_SECONDS

    def get_verification_uri(self) -> str:
        return f"{request.host_url}device"

    def save_device_credential(self, client_id: str, scope: str | None, data: Json) -> None:
        codes, user_code = parts().oauth_codes, _letters(data["user_code"])
        asked = {"client_id": client_id, "scope": scope}
        if not codes.add("user", user_code, asked, DEVICE_SECONDS):
            raise Problem("unavailable", "The code that was drawn is in use. Try again.")
        codes.add("device", data["device_code"], asked | {"user_code": user_code}, DEVICE_SECONDS)


class DeviceGrant(DeviceCodeGrant[App, Approver, DeviceRequest]):
    """Answers the app's polls."""

    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012

    def query_device_credential(self, device_code: str) -> DeviceRequest | None:
        found = parts().oauth_codes.find("device", device_code)
        return DeviceRequest(device_code, **found) if found else None

    def query_user_grant(self, user_code: str) -> tuple[Approver, bool] | None:
        given = parts().oauth_codes.find("answer", user_code)
        return (Approver(*given["by"]), given["allowed"]) if given else None

    def should_slow_down(self, credential: DeviceRequest) -> bool:
        return parts().limits.polls_too_fast(credential.device_code, POLL_SECONDS)

    def delete_device_credential(self, credential: DeviceRequest) -> None:
        if not parts().oauth_codes.spend("device", credential.device_code):
            raise InvalidGrantError("This code has been used.")


def waiting(user_code: str) -> dict[str, Any]:
    """Returns the `client_id` and `scope` of a request that awaits an answer, or raises."""
    hustings, code = parts(), _letters(user_code)
    hustings.limits.count_user_code(address())
    found = hustings.oauth_codes.find("user", code)
    if not found or found["expired"] or hustings.oauth_codes.find("answer", code):
        raise _no_such_code()
    hustings.limits.refund_user_code(address())
    return found


def answer(user_code: str, by: Approver, allowed: bool) -> None:
    """Records the answer to a request that is `waiting`. Only the first counts."""
    given = {"by": list(by), "allowed": allowed}
    if not parts().oauth_codes.add("answer", _letters(user_code), given, DEVICE_SECONDS):
        raise _no_such_code()


def _letters(user_code: str) -> str:
    return re.sub(r"[\s-]", "", user_code).upper()


def _no_such_code() -> Problem:
    return Problem("not-found", "That code is wrong, used or expired. Ask the app for a new one.")
