"""Case files."""

import hashlib
import hmac

from games import registry
from tests.service.client import SEED, answer, at, next_to_move, play


def case(client, match, seq, **query):
    return client.get(at(match, f"audit/{seq}"), **query).ok()


def test_a_move_is_explained_to_its_actor_and_nothing_hidden_to_others(api, ada, ben, game):
    view = play(ada.start(ben, game=game, seed=SEED), ada, ben, until=lambda v: v["seq"] > 12)
    actor, view = next_to_move(view, [ada, ben])
    rival = ben if actor is ada else ada
    rival.act(view, "messages", text="Think it over.").ok(201)
    seq = actor.move(view)["seq"]
    late = answer(view, view["decision"]["choices"][-1]["move"])
    refused = actor.act(view, "moves", **late).status == 409

    own = case(actor, view, seq)
    assert (own["view"], own["choices"]) == (view, view["decision"]["choices"])
    assert 0 < own["time_left_ms"] <= 86_400_000
    assert [each["code"] for each in own["refusals"]] == ["decision-closed"] * refused
    assert own["summary"].startswith(f"Event {seq} was sent by {actor.name}")
    assert (own["draws"], own["reproduced"]) == (None, True)
    assert [each["text"] for each in own["talk"]] == ["Think it over."]
    assert all(each["rule_text"] == game.rules[each["rule"]].text for each in own["effects"])
    for other in (rival, api):
        for event in other.events(view):
            seen = case(other, view, event["seq"])
            assert seen["event"] == event
            assert [each["effect"] for each in seen["effects"]] == event["data"].get("effects", [])
            assert seen["draws"] is None
        assert {seen[part] for part in ("view", "choices", "refusals")} == {None}
        other.get(at(view, f"audit/{seq}"), as_=view["you"]).problem(403, "forbidden")
    api.get(at(view, f"audit/{seq + 1}")).problem(404, "not-found")
    api.get(at(view, f"audit/{2**70}")).problem(404, "not-found")


def test_once_it_is_over_each_die_follows_from_the_seed(api, ada, ben):
    view = ada.start(ben, game=registry.find("election-night"), seed=SEED)
    view = play(view, ada, ben, until=lambda view: view["state"]["turn_number"])
    ada.act(view, "resign").ok(201)
    key = hmac.digest(bytes.fromhex(SEED), b"key::", hashlib.sha256)
    opened, dice = case(api, view, view["seq"]), view["state"]["dice"]
    assert [die["result"][0] for die in opened["draws"]] == [*dice, view["state"]["action"]]
    for [step] in (die["steps"] for die in opened["draws"]):
        number = hmac.digest(key, b"draw:%d" % step["n"], hashlib.sha256)[:8]
        assert (step["number"], step["value"]) == (
            number.hex(),
            int(number.hex(), 16) % step["bound"],
        )
    deal = case(api, view, 4)
    shuffles = [each["result"] for each in deal["draws"] if each["kind"] == "shuffle"]
    assert shuffles == [e["effect"]["order"] for e in deal["effects"] if "order" in e["effect"]]
    assert case(api, view, view["seq"], as_="spectator")["view"] is None


def test_an_illegal_attempt_is_on_file_with_its_rule(ada, ben):
    view = ada.start(ben, game=registry.find("cubicles"), first_seat=0)
    ada.act(view, "moves", **answer(view, {"type": "draw"})).problem(422, "illegal-move")
    [refusal] = case(ada, view, ada.move(view)["seq"])["refusals"]
    assert (refusal["move"], refusal["rule"]) == ({"type": "draw"}, "CU-8")


def test_an_event_that_the_rules_would_not_give_is_not_reproduced(hustings, ada, ben, monkeypatch):
    view = ada.start(ben, game=registry.find("cubicles"), first_seat=0)
    with monkeypatch.context() as patch:
        patch.setattr("games.cubicles.firm.Firm.price", lambda firm, key: 1)
        cheap = {"type": "bid", "card": view["state"]["pool"][0]["card"], "amount": 1}
        seq = ada.move(view, cheap)["seq"]
    assert case(ada, view, seq)["reproduced"] is False
