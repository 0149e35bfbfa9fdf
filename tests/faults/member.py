"""A player who signs in and lets an app in, through a storm, and revokes some of those tokens."""

from urllib.parse import parse_qsl, urlsplit

from tests.running import PATIENCE
from tests.service.client import Client, over_the_wire
from tests.service.oauth import apps

PASSWORD = "weathering the storm"


class Member:
    """Each token that it was given must work after the storm, unless it has revoked that one."""

    def __init__(self, crowd):
        self.crowd, self.player = crowd, over_the_wire(crowd.url).sign_up()
        self.seat = crowd.add(self.player)
        assert self.player.request("PUT", "/v1/me/password", {"password": PASSWORD}).status == 204
        self.kept, self.revoked = [], []

    def run(self):
        while not self.crowd.calm.is_set():
            self.kept += filter(None, [self._sign_in()])
            if token := self._grant():
                self.kept.append(token)
            if token := self._grant():
                self._revoke(token)
            self.crowd.calm.wait(3)

    def findings(self):
        def status(token):
            return Client(self.player.send, token=token).get("/v1/me").status

        lost = ["a token that was given out is lost" for each in self.kept if status(each) != 200]
        return lost + ["a revoked token works" for each in self.revoked if status(each) != 401]

    def _sign_in(self):
        credentials = {"name": self.player.name, "password": PASSWORD}
        return self.crowd.call(self.seat, "/sign-in", credentials).get("token")

    def _grant(self):
        """Returns a token, or None. A code is sent only once, as a second use revokes its token."""
        consent = {"query": apps.App(self.player).query(), "allow": True}
        back = self.crowd.call(self.seat, "/consent/code", consent).get("redirect_to", "")
        form = {"grant_type": "authorization_code", "client_id": apps.CLIENT_ID}
        form |= {"redirect_uri": apps.REDIRECT_URI, "code_verifier": apps.VERIFIER}
        form["code"] = dict(parse_qsl(urlsplit(back).query)).get("code")
        reply = self.crowd.send_once("POST", "/oauth/token", PATIENCE, data=form)
        return None if reply is None else reply.json().get("access_token")

    def _revoke(self, token):
        form = {"client_id": apps.CLIENT_ID, "token": token}
        # If no reply says so, the token may or may not be revoked, and nothing is asked of it.
        reply = self.crowd.send_once("POST", "/oauth/revoke", PATIENCE, data=form)
        if reply is not None and reply.ok:
            self.revoked.append(token)
