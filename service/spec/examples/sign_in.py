"""The examples of passwords and OAuth."""

from urllib.parse import urlencode

from games.shapes import Json
from service.routes.oauth import metadata
from service.spec.examples.staging import NAME

_SERVER, _APP, _USER_CODE = "https://hustings.example", "https://chat.example", "KWTB-DRZM"


def gather() -> Json:
    password, back = "four score and a joker", f"{_APP}/back"
    asked = {"response_type": "code", "client_id": _APP, "redirect_uri": back, "state": "7"}
    asked |= {"code_challenge": "x" * 43, "code_challenge_method": "S256"}
    told = {"code": "x" * 48, "state": "7", "iss": _SERVER}
    return {
        "NewPassword": {"password": password},
        "Credentials": {"name": NAME, "password": password},
        "OAuthMetadata": metadata(_SERVER),
        "DeviceCodes": {
            "device_code": "x" * 42,
            "user_code": _USER_CODE,
            "verification_uri": f"{_SERVER}/device",
            "verification_uri_complete": f"{_SERVER}/device?user_code={_USER_CODE}",
            "expires_in": 600,
            "interval": 5,
        },
        "AccessToken": {
            "access_token": "hst_" + "x" * 43,
            "token_type": "Bearer",
            "scope": "delegate",
        },
        "TokenRevoked": {},
        "OAuthError": {"error": "authorization_pending"},
        "AppRequest": {
            "client_id": _APP,
            "host": "chat.example",
            "scope": "delegate",
            "goes_to": None,
            "verified": False,
        },
        "DeviceAnswer": {"user_code": _USER_CODE, "allow": True},
        "AuthorizationAnswer": {"query": urlencode(asked), "allow": True},
        "AuthorizationAnswered": {"redirect_to": f"{back}?{urlencode(told)}"},
    }
