import itertools
import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from structlog.testing import capture_logs

from service import logs
from service.accounts import tokens as tokens_module
from service.accounts.tokens import Tokens
from service.cli import main
from tests.service.client import Client, at


def test_a_token_is_named_listed_and_revoked_at_once(hustings, ada, ben):
    made = ada.post("/v1/me/tokens", name="Phone ☎").ok(201)
    phone = Client(ada.send, token=made.pop("token"))
    assert phone.get("/v1/me").ok()["id"] == ada.id
    listed = ada.items("/v1/me/tokens", limit=1)
    assert made in [each | {"last_used_at": None} for each in listed]
    assert sorted(each["current"] for each in listed) == [False, True]
    assert hustings.store.redis.keys(f"*{phone.token}*") == []
    ben.request("DELETE", f"/v1/me/tokens/{made['id']}").problem(404, "not-found")
    assert ada.request("DELETE", f"/v1/me/tokens/{made['id']}").status == 204
    phone.get("/v1/me").problem(401, "unauthenticated")
    assert ada.post("/v1/me/tokens", scope="admin").wrong_fields() == {"scope"}


def test_a_read_token_sees_all_and_does_nothing(ada, ben):
    made = ada.post("/v1/me/tokens", scope="read").ok(201)
    reader, match = Client(ada.send, token=made["token"]), ada.start(ben)
    assert reader.view(match) == match
    assert "code" not in reader.view(ada.create("me", "link"))["seats"][1]
    for path in (at(match, "resign"), at(match, "moves"), "/v1/matches", "/v1/me/tokens"):
        reader.post(path).problem(403, "forbidden")
    reader.request("DELETE", f"/v1/me/tokens/{made['id']}").problem(403, "forbidden")


def test_a_use_is_saved_at_the_next_round_and_a_busy_tokens_at_every_tenth(hustings, monkeypatch):
    tokens, player, rounds, saved = Tokens(hustings.store), "0" * 20, itertools.count(1), []
    caller = tokens.caller(tokens.issue(player, "busy")["token"])

    def use_it_during_the_wait(_):
        saved.append(tokens.of(player)[0]["last_used_at"])
        number = next(rounds)
        monkeypatch.setattr(tokens_module, "times", SimpleNamespace(now=lambda: number, stamp=int))
        tokens.note_use(caller)
        return number > 11

    tokens.keep_saving_uses(SimpleNamespace(wait=use_it_during_the_wait))
    assert saved == [None, *[1] * 10, 11]


@pytest.mark.usefixtures("short_waits")
def test_an_operator_reissues_disables_and_enables(hustings, api, ada, monkeypatch):
    monkeypatch.setattr(logs, "configure", lambda *_: None)
    env = {"REDIS_URL": hustings.settings.redis_url, "HUSTINGS_DATA": str(hustings.settings.data)}

    def run(command, name):
        with capture_logs():
            return CliRunner().invoke(main, ["player", command, name], env=env)

    def with_token(command, name):
        return Client(api.send, **json.loads(run(command, name).stdout))

    found = with_token("token", ada.name.upper())
    assert found.get("/v1/me").ok() == ada.get("/v1/me").ok()
    assert json.loads(run("disable", ada.id).stdout)["tokens_revoked"] == 2
    for client in (ada, found):
        client.get("/v1/me").problem(401, "unauthenticated")
    assert "disabled" in run("token", ada.name).stderr
    assert with_token("enable", ada.name).get("/v1/me").ok()["id"] == ada.id
    assert "No player" in run("token", "Nobody at all").stderr


@pytest.mark.usefixtures("short_waits")
def test_a_token_shows_its_last_use_and_a_request_writes_nothing(hustings, ada, monkeypatch):
    made = ada.post("/v1/me/tokens").ok(201)

    def last_use():
        return {each["id"]: each["last_used_at"] for each in ada.items("/v1/me/tokens")}[made["id"]]

    assert last_use() is None
    with monkeypatch.context() as patch:
        patch.setattr(hustings.tokens, "save_uses", lambda: None)
        Client(ada.send, token=made["token"]).get("/v1/me").ok()
        assert last_use() is None
    assert last_use() >= made["created_at"]
