"""The spec is current, valid and complete, and holding a reply to it can fail."""

import copy
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import jsonschema_rs
import pytest
import yaml
from flask import Flask
from openapi_spec_validator import OpenAPIV31SpecValidator

from games import registry
from games.protocol import Move
from games.shapes import plain
from projections import views
from projections.viewer import REFEREE, SPECTATOR
from service import api, spec
from service.spec.json_schema import SCHEMAS
from tests.matches import answer, in_memory
from tests.service.contract import document, fit, hold, resolved

COMMITTED = Path(__file__).parents[2] / "openapi.yaml"
JSON = "application/json"


@pytest.fixture(scope="module")
def app():
    app = Flask("hustings", static_folder=None)
    api.install(app)
    return app


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def operations():
    for path, item in document()["paths"].items():
        yield from ((path, verb, each) for verb, each in item.items() if verb != "parameters")


def example(schema):
    found = document()["components"]["examples"]
    return copy.deepcopy(next(v["value"] for name, v in found.items() if name.startswith(schema)))


def accepts(name, value, source=None):
    """By the spec as it is published."""
    components = (source or document())["components"]
    return jsonschema_rs.is_valid({"$ref": SCHEMAS + name, "components": components}, value)


def test_the_committed_spec_is_current():
    is_current = parsed(COMMITTED.read_bytes()) == document()
    assert is_current, "openapi.yaml is stale. Run `make spec`."


def test_a_validator_passes():
    OpenAPIV31SpecValidator(document()).validate()


def test_every_route_is_in_it(app):
    served = {
        (
            re.sub(r"<(?:int:)?(\w+)>", r"{\1}", rule.rule),
            method.lower(),
            rule.endpoint.split(".")[1],
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if "_assets." not in rule.endpoint
    }
    assert served == {(path, verb, each["operationId"]) for path, verb, each in operations()}


def test_every_json_body_has_examples_that_fit():
    for _, _, operation in operations():
        for body in [operation.get("requestBody", {}), *operation["responses"].values()]:
            for kind, media in resolved(body).get("content", {}).items():
                if kind.endswith(("/json", "+json")):
                    assert media.get("examples"), f"{operation['operationId']} has no example"
                    for each in media["examples"].values():
                        fit(media["schema"]["$ref"], resolved(each)["value"], each["$ref"])


def test_a_token_is_needed_or_optional():
    security = {each["operationId"]: each["security"] for _, _, each in operations()}
    assert security["make_move"] == [{"bearer": []}]
    assert security["get_view"] == [{"bearer": []}, {}]


@pytest.mark.parametrize("game", registry.newest(), ids=lambda game: game.key)
def test_a_played_match_fits(game):
    variant = game.variants[0]
    names = [f"p{number}" for number in range(variant.seats)]
    pending = in_memory(*names, game=game, options=dict(variant.options))
    match, prefix = pending.match, SCHEMAS + game.key.title().replace("-", "")
    while not match.over and match.seq < 300:
        answer(pending, match.seq)
        for viewer in (0, SPECTATOR, REFEREE):
            fit(f"{prefix}State", plain(views.game_view(match, viewer)))
    for event in pending.events:
        for viewer in (0, REFEREE):
            fit(f"{SCHEMAS}Event", plain(views.served(match, event, viewer, names)))
    for card in game.cards.values():
        fit(f"{prefix}Card", plain(card))


def test_replies_are_open():
    view, event = example("View"), example("EventList")["items"][0]
    assert accepts("View", view | {"weather": "fine", "status": "adjourned"})
    assert accepts("View", view | {"game": "snap", "state": {}})
    assert accepts("Event", event | {"type": "tea.served", "data": {}})
    assert accepts("Problem", example("ProblemForbidden") | {"code": "too-rude"})
    assert not accepts("View", view | {"state": {}})
    assert not accepts("Event", event | {"data": {}})
    assert not accepts("Problem", example("ProblemForbidden") | {"code": "illegal-move"})


def test_requests_are_closed_and_need_their_tags():
    sent, terms = example("MoveRequest"), example("NewMatch")
    untagged = {name: value for name, value in sent["move"].items() if name != "type"}
    assert not accepts("MoveRequest", sent | {"move": untagged})
    assert not accepts("MoveRequest", sent | {"move": sent["move"] | {"colour": 1}})
    assert not accepts("NewMatch", terms | {"options": {"colour": 1}})
    assert not accepts("NewMatch", terms | {"seats": [{"kind": "me"}, {"kind": "invite"}]})


@dataclass(frozen=True)
class Bid:
    suit: Literal["red", "black"] | None
    pair: tuple[int, str]
    either: int | str


@dataclass(frozen=True)
class Play(Move):
    """Its tag is one that another game has."""

    bid: Bid
    type: Literal["play"] = "play"


def test_registering_a_game_enrols_it(monkeypatch):
    # It has no `play` of its own, which the examples would make and then read back as `Play`.
    first = registry.find("election-night")
    kind = type("Snap", (type(first),), {"key": "snap"})
    kind.move_types = (*first.move_types, Play)
    monkeypatch.setitem(registry._GAMES, "snap", {first.version: kind(first.version)})
    grown = spec.build()
    bid = {"suit": None, "pair": [1, "a"], "either": "b"}
    assert accepts("NewMatch", example("NewMatch") | {"game": "snap"}, grown)
    assert accepts("MoveRequest", example("MoveRequest"), grown)
    assert accepts("MoveRequest", {"move": {"type": "play", "bid": bid}}, grown)
    for wrong in ({"suit": "green"}, {"pair": [1, 2]}, {"either": []}):
        assert not accepts("MoveRequest", {"move": {"type": "play", "bid": bid | wrong}}, grown)


@pytest.mark.parametrize(
    ("status", "content_type", "change", "complaint"),
    [
        (200, JSON, lambda view: view["state"].update(seed=1), "'seed' was unexpected"),
        (200, JSON, lambda view: view.pop("you"), '"you" is a required'),
        (200, JSON, lambda view: view.update(status="adjourned"), "adjourned"),
        (200, JSON, lambda view: view.update(game="snap"), "does not fit"),
        (200, "text/plain", lambda view: None, "as text/plain"),
        (409, JSON, lambda view: None, "does not list"),
    ],
)
def test_hold_refuses_what_the_spec_does_not_name(status, content_type, change, complaint):
    view = example("View")
    hold("GET", "/v1/matches/m?at=3", 200, JSON, view)
    change(view)
    with pytest.raises(AssertionError, match=complaint):
        hold("GET", "/v1/matches/m", status, content_type, view)


def test_hold_refuses_a_code_that_the_route_does_not_name():
    reply = (409, "application/problem+json", example("ProblemNameTaken"))
    hold("POST", "/v1/players", *reply)
    with pytest.raises(AssertionError, match="name-taken"):
        hold("POST", "/v1/matches/m/join", *reply)


def test_the_spec_is_served(app):
    is_same = parsed(app.test_client().get("/openapi.yaml").data) == document()
    assert is_same


def test_the_docs_page_uses_only_its_own_files(app):
    web = app.test_client()
    page = web.get("/docs")
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    assert not re.search(r"<script(?! src=)", page.text)
    links = re.findall(r'(?:src|href)="(.*?)"', page.text)
    links.remove("/")
    assert len(links) == 4
    for link in links:
        with web.get(link) as reply:
            assert (link[:6], reply.status_code) == ("/docs/", 200)
