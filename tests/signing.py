"""A player's own key. It uses none of the service's code."""

import base64
import hashlib

import rfc8785
from nacl.signing import SigningKey

from tests.service.client import answer


def base64url(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


class Signer:
    def __init__(self, name):
        self._key = SigningKey(hashlib.sha256(name.encode()).digest())
        self.jwk = {"kty": "OKP", "crv": "Ed25519", "x": base64url(bytes(self._key.verify_key))}

    def over(self, **said):
        signature = self._key.sign(rfc8785.dumps(said)).signature
        return {"seen": said["seen"], "signature": base64url(signature)}

    def sign(self, view, move, decision=None, **changed):
        """`seen` and `signature`, for an offer, "resign" or a proposal's kind."""
        said = {"match": view["id"], "seat": view["you"], "seen": view["seq"], "move": move}
        return self.over(**said | {"decision": decision} | changed)

    def answer(self, view, move=None, **changed):
        """The body that answers the view's decision."""
        body = answer(view, move)
        return body | self.sign(view, body["move"], **{"decision": body["decision"]} | changed)
