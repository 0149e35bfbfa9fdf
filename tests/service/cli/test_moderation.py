"""The operator's commands, and the workers' part in a deletion, on a real service."""

import json

import pytest

from tests.running import wait_until
from tests.service.client import at
from tests.service.listening import listening

pytestmark = pytest.mark.thorough


def run(service, *arguments):
    done = service.run(*arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refused(service, *arguments):
    done = service.run(*arguments)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_an_arbiter_is_made_and_unmade_with_the_token_that_they_have(service, wire):
    ada, ben = wire.sign_up(), wire.sign_up()
    match = ben.create("me", "open")
    ben.act(match, "messages", text="Rude").ok(201)
    assert run(service, "player", "set", ada.name, "--arbiter", "--name", f"J {ada.id}")["arbiter"]
    assert ada.get("/v1/me").ok().items() >= {"name": f"J {ada.id}", "arbiter": True}.items()
    assert ada.request("DELETE", at(match, "messages/1")).status == 204
    run(service, "player", "set", ada.id, "--no-arbiter")
    ada.request("DELETE", at(match, "messages/1")).problem(403, "forbidden")
    assert "taken" in refused(service, "player", "set", ada.id, "--name", ben.name)


@pytest.mark.parametrize("command", [("delete",), ("disable", "--erase-words")])
def test_the_operator_removes_an_abuser(service, wire, tmp_path, command):
    abuser, ben = wire.sign_up(), wire.sign_up()
    match = abuser.start(ben)
    abuser.act(match, "messages", text="Rude").ok(201)
    run(service, "player", *command, abuser.name)
    assert ben.items(at(match, "messages"))[0]["text"] == ""
    assert "removed by the operator" in ben.events(match)[-1]["text"]
    (tmp_path / "log.jsonl").write_bytes(ben.get(at(match, "export")).body)
    assert "who was removed" in service.run("verify", tmp_path / "log.jsonl").stdout
    assert (service.run("player", "enable", abuser.id).returncode == 0) == (command != ("delete",))


def test_the_operator_cancels_a_match(service, wire):
    match = wire.sign_up().start(wire.sign_up())
    assert run(service, "match", "cancel", match["id"])["status"] == "cancelled"
    assert wire.events(match)[-1]["text"] == "The match is cancelled by the operator."
    assert "already cancelled" in refused(service, "match", "cancel", match["id"])
    assert "no such match" in refused(service, "match", "cancel", "nonsense")


def test_a_stream_leaves_out_blocked_talk_and_tells_of_a_deletions_erasures(service, wire):
    ada, ben, cat = (wire.sign_up() for _ in range(3))
    match = ada.start(ben, cat)
    assert ada.request("PUT", f"/v1/me/blocks/{ben.id}").status == 204
    with listening(service.url, ada, at(match, "stream")) as stream:
        next(stream)
        for player in (ben, cat):
            player.act(match, "messages", text="Hello").ok(201)
        talk = (
            (name, said["number"], said["text"]) for name, _, said in stream if name != "update"
        )
        assert next(talk) == ("talk", 2, "Hello")
        assert cat.request("DELETE", "/v1/me").status == 204
        assert next(talk) == ("removed", 2, "")
    wait_until(lambda: ada.view(match)["seats"][2]["status"] == "removed")
