"""An app that speaks OAuth by hand, so that a test can get any part of it wrong."""

import base64
import hashlib
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.service.client import Client

CLIENT_ID = "https://chat.example/bot"
REDIRECT_URI = "https://chat.example/back?room=1"
DEVICE = "urn:ietf:params:oauth:grant-type:device_code"
VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest())[:43].decode()


class App:
    """In each method, a field that is given replaces the usual one, and None leaves it out."""

    def __init__(self, api, client_id=CLIENT_ID):
        self.api, self.client_id = api, client_id

    def post(self, endpoint, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.api.request("POST", f"/v1/oauth/{endpoint}", self._form(fields).encode(), form)

    def _form(self, fields):
        fields = {"client_id": self.client_id} | fields
        return urlencode({name: v for name, v in fields.items() if v is not None}, doseq=True)

    def start_device(self, **fields):
        return self.post("device", **fields).ok()

    def poll(self, codes, **fields):
        return self.post("token", grant_type=DEVICE, device_code=codes["device_code"], **fields)

    def granted_by(self, player, **fields):
        """Returns a client with the token of a whole device grant."""
        answer_device(player, codes := self.start_device(**fields)).ok()
        return Client(self.api.send, token=self.poll(codes).ok()["access_token"])

    def query(self, **fields):
        usual = {"response_type": "code", "redirect_uri": REDIRECT_URI, "state": "a b&c"}
        usual |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256"}
        return self._form(usual | fields)

    def told_by(self, player, allow=True, **fields):
        """Returns the parameters with which the player's browser comes back."""
        told = player.post("/v1/consent/code", query=self.query(**fields), allow=allow).ok()
        return dict(parse_qsl(urlsplit(told["redirect_to"]).query))

    def exchange(self, code, **fields):
        usual = {"code": code, "redirect_uri": REDIRECT_URI, "code_verifier": VERIFIER}
        return self.post("token", grant_type="authorization_code", **usual | fields)


def answer_device(player, codes, allow=True):
    return player.post("/v1/consent/device", user_code=codes["user_code"], allow=allow)


def error_of(reply):
    return reply.ok(400)["error"]
