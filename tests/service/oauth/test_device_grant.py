"""The device grant, and what any grant's token may do."""

import logging

import pytest

from service.http import limits
from service.settings import Rate
from tests.service.client import Client, at, delegate_of, for_good
from tests.service.oauth.apps import CLIENT_ID, App, answer_device, error_of

pytestmark = pytest.mark.usefixtures("short_waits")


def test_a_device_gets_one_token_once_the_player_allows_it(api, ada, chat):
    codes = chat.start_device()
    assert error_of(chat.poll(codes)) == "authorization_pending"
    typed = codes["user_code"].lower().replace("-", " ")
    asked = api.get("/v1/consent/device", user_code=typed).ok()
    assert (asked["host"], asked["scope"], asked["verified"]) == ("chat.example", "delegate", False)
    answer_device(ada, codes).ok()
    assert error_of(chat.poll(codes, client_id="https://other.example")) == "invalid_grant"
    reply = chat.poll(codes)
    assert reply.headers["Cache-Control"] == "no-store"
    assert Client(api.send, token=reply.ok()["access_token"]).get("/v1/me").ok()["id"] == ada.id
    assert error_of(chat.poll(codes)) == "invalid_grant"
    [listed] = [each for each in ada.items("/v1/me/tokens") if each["app"]]
    assert (listed["app"], listed["scope"]) == (CLIENT_ID, "delegate")
    [told] = ada.get("/v1/me/notifications").ok()["items"]
    assert "chat.example can now play as you" in told["text"]


def test_only_the_first_answer_counts_and_only_an_owners(api, ada, ben, chat):
    codes = chat.start_device()
    answer_device(api, codes).problem(401, "unauthenticated")
    answer_device(delegate_of(ada), codes).problem(403, "forbidden")
    answer_device(ada, codes, allow=False).ok()
    answer_device(ben, codes).problem(404, "not-found")
    assert error_of(chat.poll(codes)) == "access_denied"


def test_the_codes_expire(clock, ada, chat):
    allowed, unanswered = chat.start_device(), chat.start_device()
    answer_device(ada, allowed).ok()
    clock.ms += 1000 * allowed["expires_in"]
    assert error_of(chat.poll(allowed)) == "expired_token"
    answer_device(ada, unanswered).problem(404, "not-found")


def test_a_consent_ends_with_the_token_that_gave_it(ada, chat):
    stolen = ada.post("/v1/me/tokens").ok(201)
    answer_device(Client(ada.send, token=stolen["token"]), codes := chat.start_device()).ok()
    ada.request("DELETE", f"/v1/me/tokens/{stolen['id']}")
    assert error_of(chat.poll(codes)) == "invalid_grant"
    assert len(ada.items("/v1/me/tokens")) == 1


def test_an_apps_read_token_is_less_than_a_delegate(ada, ben, chat, arbiter):
    reader, match = chat.granted_by(arbiter, scope="read"), ada.start(ben)
    ada.act(match, "disputes", seq=4, reason="Too lucky.").ok(201)
    assert reader.get("/v1/me").ok()["arbiter"] is False
    reader.get(at(match), as_="referee").problem(403, "forbidden")
    reader.get("/v1/me/tokens").problem(403, "forbidden")
    reader.post("/v1/matches").problem(403, "forbidden")


def test_an_app_gives_up_its_own_token_and_no_other(api, ada, chat):
    granted = chat.granted_by(ada)
    assert error_of(chat.post("revoke", token=ada.token)) == "invalid_grant"
    other = App(api, "https://other.example")
    assert error_of(other.post("revoke", token=granted.token)) == "invalid_grant"
    granted.get("/v1/me").ok()
    for _ in range(2):
        assert chat.post("revoke", token=granted.token, token_type_hint="refresh_token").ok() == {}
    granted.get("/v1/me").problem(401, "unauthenticated")


@pytest.mark.parametrize(
    ("endpoint", "fields", "error"),
    [
        ("device", {"client_id": None}, "invalid_client"),
        ("device", {"client_id": "chat"}, "invalid_client"),
        ("device", {"client_id": "http://chat.example"}, "invalid_client"),
        ("device", {"client_id": "https://ch\u0430t.example"}, "invalid_client"),
        ("device", {"client_id": "https://chat.example/" + "x" * 200}, "invalid_client"),
        ("device", {"scope": "play"}, "invalid_scope"),
        ("token", {}, "unsupported_grant_type"),
        ("token", {"grant_type": 'pass"w\u00f6rd\n'}, "unsupported_grant_type"),
        ("token", {"grant_type": "authorization_code"}, "invalid_request"),
        ("revoke", {}, "invalid_request"),
    ],
)
def test_a_wrong_request_gets_an_oauth_error(chat, endpoint, fields, error):
    assert error_of(chat.post(endpoint, **fields)) == error


def test_json_is_told_to_be_a_form(api):
    assert "form" in api.post("/v1/oauth/device", client_id=CLIENT_ID).ok(400)["error_description"]


def test_starts_polls_and_wrong_codes_are_limited(limited, monkeypatch):
    wrong = limits._WRONG_USER_CODES._replace(rate=Rate(2, 999_999))
    monkeypatch.setattr(limits, "_WRONG_USER_CODES", wrong)
    monkeypatch.setattr("service.oauth.device_grant.POLL_SECONDS", 999_999)
    chat = App(api := limited(grant_rate="1/999999"))
    codes = chat.start_device()
    chat.post("device").problem(429, "rate-limited")
    assert [error_of(chat.poll(codes)) for _ in range(3)][1:] == [
        "authorization_pending",
        "slow_down",
    ]
    tries = [codes["user_code"]] * 3 + ["AAAA-AAAA"] * 2 + [codes["user_code"]]
    statuses = [api.get("/v1/consent/device", user_code=code).status for code in tries]
    assert statuses == [200, 200, 200, 404, 404, 429]


def test_no_grant_passes_the_token_quota(limited, ada):
    chat = App(api := limited(tokens=2))
    first, second, third = (chat.start_device() for _ in range(3))
    for codes in (first, second):
        answer_device(ada.through(api), codes).ok()
    chat.poll(first).ok()
    assert error_of(chat.poll(second)) == "invalid_grant"
    for_good(answer_device(ada.through(api), third))
    assert len(ada.items("/v1/me/tokens")) == 2


def test_no_code_or_token_is_stored_or_logged(hustings, ada, chat, caplog):
    caplog.set_level(logging.DEBUG)
    codes, code = chat.start_device(), chat.told_by(ada)["code"]
    answer_device(ada, codes).ok()
    redis = hustings.store.redis
    stored = str([(key, redis.get(key)) for key in redis.keys("grant:*")])
    assert CLIENT_ID in stored
    tokens = [reply.ok()["access_token"] for reply in (chat.poll(codes), chat.exchange(code))]
    for secret in (codes["device_code"], code, *tokens):
        assert secret not in stored + caplog.text
