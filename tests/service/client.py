"""A client of the API that knows no rules. It works the same in process and over the wire."""

import base64
import copy
import json
import random
import secrets
from dataclasses import dataclass
from functools import cache, cached_property
from urllib.parse import urlencode

import requests
import rfc8785
from nacl.signing import VerifyKey
from requests.structures import CaseInsensitiveDict
from werkzeug.test import EnvironBuilder, run_wsgi_app

from games import registry
from service.app import routed_app, serve
from tests.running import PATIENCE
from tests.service.contract import hold

SEED = "5e" * 32

_routed_app = cache(routed_app)


@dataclass
class Reply:
    """`path` has its query; `sent` is the request's body, as bytes or None."""

    method: str
    path: str
    sent: bytes | None
    status: int
    headers: CaseInsensitiveDict
    body: bytes

    @cached_property
    def json(self):
        return json.loads(self.body)

    def ok(self, status=200):
        assert self.status == status, f"{self.method} {self.path}: {self.status} {self.body}"
        return self.json

    def problem(self, status, code):
        problem = self.ok(status)
        assert self.headers["Content-Type"] == "application/problem+json"
        assert (problem["status"], problem["code"]) == (status, code), problem
        assert problem["title"]
        assert problem["detail"]
        return problem

    def wrong_fields(self):
        return set(self.problem(422, "invalid")["errors"])


def checked(reply):
    """Every reply passes through here, so this is the place for what holds of them all."""
    assert reply.status != 500, f"{reply.method} {reply.path}: {reply.body}"
    assert "Server-Time" in reply.headers
    hold(reply.method, reply.path, reply.status, reply.headers.get("Content-Type"), reply.body)
    return reply


def keyed(client, path, body, key="one"):
    """Sends a POST with an idempotency key."""
    return client.request("POST", path, body, {"Idempotency-Key": key})


def for_good(reply):
    """Insists that a reply refuses a quota that time does not restore."""
    problem = reply.problem(429, "rate-limited")
    assert "Waiting will not help" in problem["detail"]
    assert "Retry-After" not in reply.headers
    assert "retry_after" not in problem


def app_of(hustings):
    """Like `create_app`, but all such apps share one set of routes, which is slow to build."""
    app = copy.copy(_routed_app())
    # A test may add a hook, which must not reach any other test's app.
    app.before_request_funcs = {name: [*hooks] for name, hooks in app.before_request_funcs.items()}
    return serve(app, hustings)


def in_process(app):
    def send(method, path, headers, body):
        # Flask's test client would build the request twice.
        request = EnvironBuilder(path, method=method, headers=headers, data=body)
        environ = request.get_environ() | {"REMOTE_ADDR": "127.0.0.1"}
        chunks, status, given = run_wsgi_app(app, environ, buffered=True)
        return int(status[:3]), given, b"".join(chunks)

    return Client(send)


def over_the_wire(url):
    def send(method, path, headers, body):
        with requests.Session() as session:
            session.trust_env = False
            got = session.request(method, url + path, headers=headers, data=body, timeout=PATIENCE)
        return got.status_code, got.headers, got.content

    return Client(send)


class Client:
    """A visitor or, from `sign_up`, a player. A `match` is any view of it.

    `request`, `get`, `post` and `act` give the Reply; the rest insist on success and give its JSON.
    """

    def __init__(self, send, id=None, name=None, token=None):
        self.send, self.id, self.name, self.token = send, id, name, token

    def request(self, method, path, body=None, headers=None):
        """A body of bytes is sent as it is."""
        own = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None:
            own["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, given, content = self.send(method, path, own | (headers or {}), body)
        given = CaseInsensitiveDict(given.items())
        return checked(Reply(method, path, body, status, given, content))

    def get(self, path, **query):
        """`as_` stands for `as`, and None for a parameter left out."""
        query = {name.rstrip("_"): value for name, value in query.items() if value is not None}
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path, /, **body):
        return self.request("POST", path, body)

    def act(self, match, action, /, **body):
        return self.post(at(match, action), **body)

    def items(self, path, **query):
        """A whole list, page by page."""
        page = self.get(path, **query).ok()
        items = page["items"]
        while page["next"]:
            page = self.get(path, **query, cursor=page["next"]).ok()
            items += page["items"]
        return items

    def sign_up(self, name=None):
        # Digits are all of one width, so the name that is drawn never changes a page's layout.
        name = name or f"Guest {secrets.randbelow(10**12):012}"
        return Client(self.send, **self.post("/v1/players", name=name).ok(201))

    def through(self, other):
        """The same player, by another client's way in."""
        return Client(other.send, self.id, self.name, self.token)

    def create(self, *seats, **terms):
        return self.post("/v1/matches", **wanted(*seats, **terms)).ok(201)

    def start(self, *rivals, **terms):
        """My view of a match with me in seat 0, which these rivals have joined."""
        match = self.create("me", *rivals, **terms)
        for rival in rivals:
            if isinstance(rival, Client):
                rival.join(match)
        return self.view(match)

    def join(self, match, **body):
        return self.act(match, "join", **body).ok(201)

    def view(self, match, **query):
        return self.get(at(match), **query).ok()

    def events(self, match, **query):
        return self.items(at(match, "events"), **{"limit": 500, **query})

    def matches(self, **filters):
        return self.items("/v1/matches", **filters)

    def inbox(self):
        return self.items("/v1/me/inbox")

    def export(self, match):
        reply = self.get(at(match, "export"))
        assert reply.status == 200, reply.body
        return [json.loads(line) for line in reply.body.splitlines()]

    def move(self, view, move=None):
        """Answers the view's decision, with its first choice unless given a move."""
        return self.act(view, "moves", **answer(view, move)).ok(201)

    def verified(self, receipt):
        """The receipt, once its signature has been checked against /v1/keys."""
        return verified(receipt, self.get("/v1/keys").ok()["keys"])


def delegate_of(player):
    """The same player, with a new token of the scope `delegate`."""
    made = player.post("/v1/me/tokens", name="An app", scope="delegate").ok(201)
    return Client(player.send, player.id, player.name, made["token"])


def at(match, part=""):
    return f"/v1/matches/{match['id']}/{part}".rstrip("/")


def wanted(*seats, game=None, **terms):
    """The body that creates a match. A seat is a kind, `bot:LEVEL`, a Client to invite, or JSON."""
    game = game or registry.newest()[0]
    return {"game": game.key, "seats": [_seat(seat) for seat in seats], **terms}


def _seat(seat):
    if isinstance(seat, Client):
        return {"kind": "invite", "player": seat.id}
    if isinstance(seat, str):
        kind, _, level = seat.partition(":")
        return {"kind": kind, "level": level} if level else {"kind": kind}
    return seat


def answer(view, move=None):
    decision = view["decision"]
    return {"decision": decision["id"], "move": move or decision["choices"][0]["move"]}


def next_to_move(view, players):
    """The first of `players` (in seat order, None for a bot) who is asked, with their view."""
    seated = dict(enumerate(players))
    for asked in view["waiting_for"]:
        if player := seated.get(asked["seat"]):
            return player, view if view["you"] == asked["seat"] else player.view(view)
    return None, view


def play(view, *players, until=lambda view: False, seed=0):
    """Plays random choices to the end, or `until` a view. Players come in seat order."""
    rng, watcher = random.Random(seed), next(filter(None, players))
    while view["status"] == "playing":
        player, view = next_to_move(view, players)
        if until(view):
            break
        if not (player and view["decision"]):
            view = watcher.view(view, after=view["seq"], wait=0 if player else 30)
            continue
        move = rng.choice(view["decision"]["choices"])["move"]
        reply = player.act(view, "moves", **answer(view, move))
        if reply.status == 409:  # overtaken by a bot's answer
            reply.problem(409, "decision-closed")
        view = player.view(view) if reply.status == 409 else reply.ok(201)["view"]
    return view


def verified(receipt, keys):
    """Uses none of the service's own code."""
    [key] = [key for key in keys if key["kid"] == receipt["key_id"]]
    signed = {name: value for name, value in receipt.items() if name != "signature"}
    VerifyKey(_decoded(key["x"])).verify(rfc8785.dumps(signed), _decoded(receipt["signature"]))
    return receipt


def _decoded(text):
    assert "=" not in text
    return base64.urlsafe_b64decode(text + "==")
