"""The complaint "I never sent that move", against a server that makes moves up."""

import json

import pytest

from events.match import signing
from tests.auditing.operator import verify
from tests.service.client import Client, answer
from tests.signing import Signer

OWN, OPERATORS = Signer("ada"), Signer("operator")
CLEARED = "The operator could not have made up a move, proposal or resignation of seat 0"


def impostor(server):
    """The operator can always give itself a token of any player's."""
    token = server.parts.tokens.issue(server.ada.id, "first")["token"]
    return Client(server.ada.send, token=token)


def finish(server, match):
    server.ben.act(match, "resign").ok(201)
    return server.download(match, "export", "log")


def seat_0(*arguments):
    return json.loads(verify("--json", *arguments).output.splitlines()[0])["signed_seats"][0]


@pytest.fixture
def match(server):
    return server.ada.create(server.ada, server.ben, first_seat=0)


def test_an_honest_server_is_cleared(server, match):
    receipt = server.save("receipt", server.ada.join(match, signing_key=OWN.jwk))
    server.ben.join(match)
    server.ada.act(match, "moves", **OWN.answer(server.ada.view(match))).ok(201)
    done = verify(log := finish(server, match), "--receipt", receipt)
    assert done.exit_code == 0
    assert CLEARED in done.output
    assert "timeouts are still the server's word" in done.output
    assert "Who sent the moves of seat 1" in done.output
    assert seat_0(log, "--receipt", receipt) == {"seat": 0, "signed": True, "bound": True}
    assert seat_0(log) == {"seat": 0, "signed": True, "bound": False}
    assert CLEARED not in verify(log).output


@pytest.mark.parametrize("body", [answer, OPERATORS.answer], ids=["unsigned", "another key"])
def test_a_move_that_the_server_made_up(server, match, monkeypatch, body):
    server.ada.join(match, signing_key=OWN.jwk)
    server.ben.join(match)
    with monkeypatch.context() as cheating:
        cheating.setattr(signing, "require_signature", lambda *_: None)
        seq = impostor(server).act(match, "moves", **body(server.ada.view(match))).ok(201)["seq"]
    done = verify(finish(server, match))
    assert done.exit_code == 1
    assert f"NOT SOUND at seq {seq}" in done.output
    assert "never sent" in done.output
    assert server.ada.get(f"/v1/matches/{match['id']}/audit/{seq}").ok()["signed"] is False


@pytest.mark.parametrize("rewritten", [True, False], ids=["rewritten", "made to leave"])
def test_a_key_that_the_server_swapped(server, match, rewritten):
    operator, before = impostor(server), server.copy()
    receipt = server.save("receipt", server.ada.join(match, signing_key=OWN.jwk))
    server.put_back(before) if rewritten else operator.act(match, "leave").ok(201)
    operator.join(match, signing_key=OPERATORS.jwk)
    server.ben.join(match)
    operator.act(match, "moves", **OPERATORS.answer(operator.view(match))).ok(201)
    done = verify(finish(server, match), "--receipt", receipt)
    assert done.exit_code == rewritten
    assert CLEARED not in done.output
    assert ("another `signing_key`" if rewritten else "not played with that") in done.output


def test_it_cannot_be_proved_for_a_seat_that_does_not_sign(server, match):
    receipt = server.save("receipt", server.ada.join(match))
    server.ben.join(match)
    impostor(server).move(server.ada.view(match))
    done = verify(finish(server, match), "--receipt", receipt)
    assert done.exit_code == 0
    assert "Who sent the moves of seats 0 and 1: they are not signed." in done.output
