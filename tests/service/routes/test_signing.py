"""Seats that sign their moves."""

import pytest
from nacl.bindings import crypto_core_ed25519_add

from events.match.signing import _decoded
from games import registry
from tests.exports import verified
from tests.service.client import SEED, answer, at, next_to_move
from tests.signing import Signer, base64url

KEY = Signer("ada")
ORDER_TWO = bytes([0xEC, *[0xFF] * 30, 0x7F])


def started(ada, ben, game="cubicles"):
    match = ada.create(ada, ben, game=registry.find(game), first_seat=0, seed=SEED)
    ada.join(match, signing_key=KEY.jwk)
    ben.join(match)
    return ada.view(match)


def play_signed(view, ada, ben, until):
    while view["status"] == "playing" and not until(view := next_to_move(view, [ada, ben])[1]):
        player, body = (ada, KEY.answer(view)) if view["you"] == 0 else (ben, answer(view))
        view = player.act(view, "moves", **body).ok(201)["view"]
    return view


def test_the_receipt_covers_the_key_and_only_its_events_are_version_2(ada, ben):
    match = ada.create(ada, ben, rules_version=1, first_seat=0)
    receipt = ada.join(match, signing_key=KEY.jwk | {"kid": "mine", "ext": True})["receipt"]
    assert ada.verified(receipt)["signing_key"] == KEY.jwk
    assert "signing_key" not in ben.join(match)["receipt"]
    assert [seat.get("signs") for seat in ben.view(match)["seats"]] == [True, None]
    ada.act(match, "moves", **KEY.answer(ada.view(match))).ok(201)
    ben.act(match, "resign").ok(201)
    assert [event["v"] for event in ada.export(match)[1:-1]] == [1, 2, 1, 1, 2, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"x": base64url(bytes([1]) + bytes(31))},
        {"x": base64url(ORDER_TWO)},
        {"x": base64url(crypto_core_ed25519_add(_decoded(KEY.jwk["x"], 32), ORDER_TWO))},
        {"x": base64url(bytes([0xF0, *[0xFF] * 30, 0x7F]))},
        {"x": KEY.jwk["x"] + "="},
        {"x": KEY.jwk["x"][:-1] + chr(ord(KEY.jwk["x"][-1]) + 1)},
        {"x": "é"},
        {"x": ""},
        {"crv": "X25519"},
        {"d": "secret"},
    ],
)
def test_a_weak_or_odd_key_is_refused(ada, change):
    reply = ada.act(ada.create(ada, "open"), "join", signing_key=KEY.jwk | change)
    assert reply.wrong_fields() == {f"signing_key.{name}" for name in change}


def test_a_missing_or_wrong_signature_changes_nothing(ada, ben):
    view = started(ada, ben)
    wrong = [KEY.answer(view, seat=1), KEY.answer(view, match="0"), Signer("eve").answer(view)]
    wrong += [KEY.answer(view) | {"signature": text} for text in ("é", "AAAA", None)]
    for body in [answer(view), *wrong, KEY.answer(view) | {"seen": 1}]:
        assert ada.act(view, "moves", **body).wrong_fields() == {"signature"}
    ahead = KEY.answer(view, seen=view["seq"] + 1)
    assert ada.act(view, "moves", **ahead).wrong_fields() == {"seen"}
    for body in ({}, KEY.sign(view, "abandon")):
        assert ada.act(view, "resign", **body).wrong_fields() == {"signature"}
        assert ada.act(view, "proposals", kind="pause", **body).wrong_fields() == {"signature"}
    assert ben.act(view, "resign", **KEY.sign(view, "resign")).wrong_fields() == {"signature"}
    assert ada.view(view)["seq"] == view["seq"]


def test_the_log_keeps_a_move_as_it_was_signed_and_a_retry_gets_its_receipt(ada, ben):
    view = started(ada, ben, "election-night")
    move = {"type": "nominate", "candidate": view["decision"]["choices"][0]["move"]["candidate"]}
    body = KEY.answer(view, move)
    receipt = ada.act(view, "moves", **body).ok(201)["receipt"]
    ben.act(view, "resign").ok(201)
    assert ada.act(view, "moves", **body).ok(200)["receipt"] == receipt
    assert ada.act(view, "moves", **answer(view, move)).wrong_fields() == {"signature"}
    assert body.items() <= ada.export(view)[receipt["seq"]]["data"].items()
    assert verified(ada.get(at(view, "export")).body, [receipt], keys=None).sound


def test_a_proposal_cannot_be_replayed(ada, ben):
    view = started(ada, ben)
    body = {"kind": "abandon", **KEY.sign(view, "abandon")}
    later = ada.act(view, "proposals", **body).ok(201)["view"]
    ada.act(view, "proposals", **body).ok(200)
    ada.act(view, "moves", **KEY.answer(later)).ok(201)
    assert ada.act(view, "proposals", **body).wrong_fields() == {"seen"}
    assert ada.act(view, "resign", **KEY.sign(view, "resign")).wrong_fields() == {"seen"}


def test_an_offer_that_is_sent_again_is_never_made_again(ada, ben):
    view = play_signed(started(ada, ben), ada, ben, lambda v: v["you"] == 0 and v["anytime"])

    def first_of(view, kind):
        move = next(each["move"] for each in view["anytime"] if each["move"]["type"] == kind)
        return {"move": move, **KEY.sign(view, move)}

    made = ada.act(view, "moves", **(offer := first_of(view, "offer"))).ok(201)
    last = ada.act(view, "moves", **first_of(made["view"], "withdraw")).ok(201)["seq"]
    again = ada.act(view, "moves", **offer).ok(200)
    assert (again["receipt"], again["view"]["seq"]) == (made["receipt"], last)
    stale = offer | KEY.sign(view, offer["move"], seen=made["seq"])
    assert ada.act(view, "moves", **stale).wrong_fields() == {"seen"}


def test_a_signature_is_hidden_until_the_end(api, ada, ben, game):
    view = started(ada, ben, game.key)
    seq = ada.act(view, "moves", **(body := KEY.answer(view))).ok(201)["seq"]

    def shown_to(reader):
        replies = [reader.get(at(view, part)).body for part in ("", "events", f"audit/{seq}")]
        return body["signature"].encode() in b"".join(replies)

    assert [shown_to(reader) for reader in (ada, ben, api)] == [True, False, False]
    assert ben.get(at(view, f"audit/{seq}")).ok()["signed"] is True
    view = play_signed(ada.view(view), ada, ben, lambda view: view["seq"] > 25)
    ada.act(view, "resign", **KEY.sign(ada.view(view), "resign")).ok(201)
    assert shown_to(api)
    assert verified(ada.get(at(view, "export")).body, keys=None).sound
