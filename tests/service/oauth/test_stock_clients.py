"""Both grants over the wire, with oauthlib, which knows nothing of this service or of Authlib."""

from urllib.parse import urlsplit

import pytest
from oauthlib.oauth2 import DeviceClient, OAuth2Error
from requests_oauthlib import OAuth2Session

from tests.service.oauth.apps import CLIENT_ID, answer_device

pytestmark = pytest.mark.thorough


@pytest.fixture
def endpoints(wire, monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("no_proxy", "*")
    return wire.get("/.well-known/oauth-authorization-server").ok()


def test_the_code_grant_and_revocation(wire, endpoints):
    ada, me = wire.sign_up(), f"{endpoints['issuer']}/v1/me"
    back = "https://chat.example/back"
    with OAuth2Session(CLIENT_ID, redirect_uri=back, scope=["delegate"], pkce="S256") as app:
        url, _ = app.authorization_url(endpoints["authorization_endpoint"])
        assert app.get(url).status_code == 200
        told = ada.post("/v1/consent/code", query=urlsplit(url).query, allow=True).ok()
        app.fetch_token(endpoints["token_endpoint"], authorization_response=told["redirect_to"])
        assert app.get(me).json()["id"] == ada.id
        form = {"client_id": CLIENT_ID, "token": app.access_token}
        assert app.post(endpoints["revocation_endpoint"], form).status_code == 200
        assert app.get(me).status_code == 401


def test_the_device_grant(wire, endpoints):
    ada, form = wire.sign_up(), {"client_id": CLIENT_ID, "scope": "read"}
    with OAuth2Session(client=DeviceClient(CLIENT_ID)) as app:
        codes = app.post(endpoints["device_authorization_endpoint"], form).json()

        def poll():
            return app.fetch_token(endpoints["token_endpoint"], device_code=codes["device_code"])

        with pytest.raises(OAuth2Error, match="authorization_pending"):
            poll()
        answer_device(ada, codes).ok()
        assert poll()["scope"] == ["read"]
        assert app.get(f"{endpoints['issuer']}/v1/me").json()["id"] == ada.id
