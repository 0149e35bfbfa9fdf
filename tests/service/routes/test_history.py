import base64
import hashlib

import pytest
import rfc8785
from nacl.exceptions import BadSignatureError

from games.shapes import load_effect
from tests.service.client import SEED, at, play, verified


def without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}


@pytest.fixture
def midway(ada, ben, game):
    return play(ada.start(ben, game=game, seed=SEED), ada, ben, until=lambda v: v["seq"] > 20)


def test_each_viewer_is_served_their_own_part_of_every_event(api, ada, ben, game, midway):
    served = {0: ada.events(midway), 1: ben.events(midway), None: api.events(midway)}
    ada.act(midway, "resign").ok(201)
    stored = api.export(midway)[1:-2]
    for seat, events in served.items():
        assert SEED not in str(events)
        for event, whole in zip(events, stored, strict=True):
            assert without(event, "data", "text") == without(whole, "data", "salt")
            assert event["text"]
            data, effects = event["data"], whole["data"].get("effects", [])
            assert not data.keys() & {"seed", "draws"}
            own = whole["actor"]["seat"] == seat
            assert data.get("move") == (whole["data"].get("move") if own else None)
            assert data.get("asked") == whole["data"].get("asked")
            visible = [each for each in effects if load_effect(game, each).seen_by(seat)]
            assert data.get("effects", []) == visible
        assert api.events(midway, as_="spectator" if seat is None else seat)[:-1] == events
    assert served[0] != served[1] != served[None]


def test_events_come_whole_once_the_match_is_over(api, ada, midway):
    ada.act(midway, "resign").ok(201)
    assert [without(event, "text") for event in api.events(midway)] == api.export(midway)[1:-1]


def test_events_are_paged(ada, midway):
    events = ada.events(midway)
    assert [event["seq"] for event in events] == list(range(1, midway["seq"] + 1))
    assert ada.events(midway, after=3, limit=4) == events[3:]
    assert ada.events(midway, after=midway["seq"]) == ada.events(midway, after=2**53 - 1) == []


def test_the_head_is_signed_at_any_time(api, ada):
    match = ada.create("me", "open")
    head, last = api.verified(api.get(at(match, "head")).ok()), api.events(match)[-1]
    place = {name: last[name] for name in ("match", "seq", "hash", "at")}
    assert without(head, "key_id", "signature") == {"kind": "head", **place}
    with pytest.raises(BadSignatureError):
        api.verified(head | {"seq": 1})


def test_a_key_is_public_and_named_by_its_thumbprint(api):
    [key] = api.get("/v1/keys").ok()["keys"]
    assert (key["kty"], key["crv"], "d" in key) == ("OKP", "Ed25519", False)
    digest = hashlib.sha256(rfc8785.dumps({name: key[name] for name in ("crv", "kty", "x")}))
    assert key["kid"] == base64.urlsafe_b64encode(digest.digest()).decode().rstrip("=")


def test_there_is_no_export_until_the_match_is_over(ada, ben):
    for match in (ada.create("me", "open"), ada.start(ben)):
        ada.get(at(match, "export")).problem(409, "wrong-status")


def test_an_export_can_be_checked_with_none_of_our_code(api, ada, ben, game):
    view = play(ada.start(ben, game=game), ada, ben)
    header, *events, last = api.export(view)
    assert header == {
        "format": "hustings-log",
        "version": max(event["v"] for event in events),
        "match": view["id"],
        "players": {ada.id: "Ada", ben.id: "Ben"},
        "keys": api.get("/v1/keys").ok()["keys"],
    }
    previous = "0" * 64
    for seq, event in enumerate(events, 1):
        assert (event["seq"], event["prev"]) == (seq, previous)
        previous = hashlib.sha256(rfc8785.dumps(without(event, "hash"))).hexdigest()
        assert event["hash"] == previous
    head = verified(last["head"], header["keys"])
    assert (head["kind"], head["seq"], head["hash"]) == ("head", view["seq"], previous)
    created = events[0]["data"]
    commitment = hashlib.sha256(bytes.fromhex(created["seed"])).hexdigest()
    assert commitment == created["commitment"] == view["commitment"]
    assert (events[-1]["type"], events[-1]["data"]["result"]) == ("move.made", view["result"])


def test_a_route_that_takes_no_query_says_so(ada, ben):
    match = ada.start(ben)
    assert ada.get(at(match, "head"), at=1).wrong_fields() == {"at"}
    assert ada.request("POST", at(match, "resign") + "?seat=1").wrong_fields() == {"seat"}
    assert ada.view(match) == match
