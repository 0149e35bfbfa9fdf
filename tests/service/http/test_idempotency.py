"""`Idempotency-Key`."""

import pytest
import redis

from events.store import idempotency
from events.store.event_store import EventStore
from events.store.idempotency import IdempotencyClaim
from events.times import stamp
from games import registry
from tests.service.client import answer, at, keyed, wanted


def test_a_retry_gets_the_first_reply_with_the_view_as_it_is_now(ada, ben):
    first = keyed(ada, "/v1/matches", wanted("me", ben))
    joined = keyed(ben, at(first.json, "join"), {}).ok(201)
    ada.act(first.json, "resign").ok(201)
    again = keyed(ada, "/v1/matches/", dict(reversed(wanted("me", ben).items())))
    assert again.ok(201) == ada.view(first.json)
    assert again.headers["Location"] == first.headers["Location"]
    assert again.headers["Idempotent-Replayed"] == "true"
    assert keyed(ben, at(first.json, "join"), {}).ok(201) == joined | {"view": ben.view(first.json)}


def test_a_key_is_one_players_and_for_one_request(hustings, ada, ben):
    body = wanted("me", "open")
    keyed(ada, "/v1/matches", {}).problem(422, "invalid")
    match = keyed(ada, "/v1/matches", body).ok(201)
    keyed(ada, "/v1/matches", body | {"tags": ["x"]}).problem(422, "key-reused")
    keyed(ada, at(match, "cancel"), body).problem(422, "key-reused")
    assert keyed(ben, "/v1/matches", body).ok(201)["id"] != match["id"]
    assert keyed(ada, "/v1/matches", body, "x" * 256).wrong_fields() == {"Idempotency-Key"}
    keys = hustings.store.redis.keys("claim:*")
    assert [round(hustings.store.redis.ttl(key) / 3600) for key in keys] == [24, 24]


def test_a_token_is_never_kept_for_a_retry(hustings, ada):
    assert keyed(ada, "/v1/me/tokens", {}).ok(201) != keyed(ada, "/v1/me/tokens", {}).ok(201)
    assert hustings.store.redis.keys("claim:*") == []


def test_while_the_first_try_runs_a_second_is_told_to_wait(ada, monkeypatch):
    append, seconds = EventStore.append, []

    def slowly(*arguments):
        seconds.append(keyed(ada, "/v1/matches", wanted("me", "open")))
        return append(*arguments)

    monkeypatch.setattr(EventStore, "append", slowly)
    keyed(ada, "/v1/matches", wanted("me", "open")).ok(201)
    assert seconds[0].problem(409, "in-progress")
    assert seconds[0].headers["Retry-After"] == "1"


@pytest.fixture
def requests(ada, ben, arbiter):
    """Every kind of POST, each ready to be sent."""
    waiting, over = ada.create("me", ben, "open"), ada.start(ben)
    playing = ada.start(ben, game=registry.find("cubicles"), first_seat=0)
    ada.move(playing, playing["decision"]["choices"][0]["move"])
    view = ben.move(ben.view(playing))["view"]
    ada.act(over, "resign").ok(201)
    dispute = ada.act(over, "disputes", seq=1, reason="Hm.").ok(201)
    ruling = {"verdict": "rejected", "reason": "No."}
    return {
        "create": (ada, "/v1/matches", wanted("me", "open")),
        "join": (ben, at(waiting, "join"), {}),
        "leave": (ada, at(waiting, "leave"), {}),
        "cancel": (ada, at(waiting, "cancel"), {}),
        "resign": (ada, at(playing, "resign"), {}),
        "offer": (ben, at(playing, "moves"), {"move": view["anytime"][0]["move"]}),
        "talk": (ada, at(playing, "messages"), {"text": "Hello."}),
        "rematch": (ada, at(over, "rematch"), {}),
        "dispute": (ada, at(playing, "disputes"), {"seq": 1, "reason": "Hm."}),
        "reply": (ben, f"/v1/disputes/{dispute['id']}/replies", {"reason": "Not so."}),
        "ruling": (arbiter, f"/v1/disputes/{dispute['id']}/ruling", ruling),
    }


def written(hustings):
    store = hustings.store.redis
    return sum(store.xlen(key) for kind in ("log", "talk") for key in store.keys(f"{kind}:*"))


KINDS = [
    "create",
    "join",
    "leave",
    "cancel",
    "resign",
    "offer",
    "talk",
    "rematch",
    "dispute",
    "reply",
    "ruling",
]


@pytest.mark.parametrize("kind", KINDS)
def test_a_try_that_died_after_its_work_is_found(hustings, requests, kind, monkeypatch):
    before = written(hustings)
    with monkeypatch.context() as patch:
        patch.setattr(idempotency, "LEASE_MS", 0)
        patch.setattr(IdempotencyClaim, "keep", lambda *_: None)
        first = keyed(*requests[kind]).ok(201)
    after = written(hustings)
    assert keyed(*requests[kind]).ok(200 if kind == "rematch" else 201) == first
    assert written(hustings) == after > before


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "talk"])
def test_a_try_that_died_before_its_append_is_finished(hustings, requests, kind, monkeypatch):
    def cut(*_):
        raise redis.ConnectionError

    before = written(hustings)
    with monkeypatch.context() as patch:
        patch.setattr(EventStore, "append", cut)
        keyed(*requests[kind]).problem(503, "unavailable")
    keyed(*requests[kind]).ok(201)
    assert written(hustings) - before == (2 if kind in ("create", "rematch") else 1)


def test_an_offer_that_has_been_declined_is_not_made_again(ada, requests, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(idempotency, "LEASE_MS", 0)
        patch.setattr(IdempotencyClaim, "keep", lambda *_: None)
        first = keyed(*requests["offer"]).ok(201)
    ada.act(first["view"], "moves", move={"type": "decline", "offer": 1}).ok(201)
    again = keyed(*requests["offer"]).ok(201)
    assert (again["receipt"], again["view"]["state"]["offers"]) == (first["receipt"], [])


@pytest.mark.parametrize(("bare", "quoted"), [("one", '"one"'), ('a"b\\', r'"a\"b\\"')])
def test_a_quoted_key_is_the_same_as_that_key_bare(ada, bare, quoted):
    ids = {
        keyed(ada, "/v1/matches", wanted("me", "open"), key).ok(201)["id"] for key in (bare, quoted)
    }
    assert len(ids) == 1


def test_a_503_calls_a_repeat_safe_only_if_it_is(ada, monkeypatch):
    view, append = ada.create("me", "bot", first_seat=0), EventStore.append

    def lose_the_reply(*arguments):
        append(*arguments)
        raise redis.ConnectionError

    def is_called_safe(reply):
        return "again is safe" in reply.problem(503, "unavailable")["detail"]

    monkeypatch.setattr(EventStore, "append", lose_the_reply)
    assert not is_called_safe(ada.post("/v1/matches", **wanted("me", "open")))
    assert is_called_safe(keyed(ada, "/v1/matches", wanted("me", "open")))
    assert is_called_safe(ada.act(view, "moves", **answer(view)))


def test_a_retry_after_its_join_by_has_passed_gets_the_match(ada, clock, monkeypatch):
    body = wanted("me", "open", join_by=stamp(clock.ms + 1000))
    with monkeypatch.context() as patch:
        patch.setattr(IdempotencyClaim, "keep", lambda *_: None)
        first = keyed(ada, "/v1/matches", body).ok(201)
    clock.ms += idempotency.LEASE_MS
    assert keyed(ada, "/v1/matches", body).ok(201)["id"] == first["id"]
