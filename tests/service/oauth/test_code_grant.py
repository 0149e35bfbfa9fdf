"""The code grant with PKCE."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.client import Client, delegate_of
from tests.service.oauth.apps import CLIENT_ID, VERIFIER, error_of

pytestmark = pytest.mark.usefixtures("short_waits")


def test_a_code_gives_one_token_and_only_to_the_app_that_asked(api, ada, chat):
    told = chat.told_by(ada)
    code = told.pop("code")
    assert told == {"room": "1", "state": "a b&c", "iss": "http://localhost"}
    for wrong in (
        {"code_verifier": "w" * 43},
        {"client_id": "https://other.example"},
        {"redirect_uri": "https://chat.example/elsewhere"},
        {"redirect_uri": None},
    ):
        assert error_of(chat.exchange(code, **wrong)) == "invalid_grant"
    assert error_of(chat.exchange(code, code_verifier=None)) == "invalid_request"
    granted = chat.exchange(code).ok()
    assert granted["scope"] == "delegate"
    assert Client(api.send, token=granted["access_token"]).get("/v1/me").ok()["id"] == ada.id
    assert error_of(chat.exchange(code)) == "invalid_grant"


@pytest.mark.parametrize("later_ms", [0, 120_000])
def test_a_replayed_code_revokes_its_token_but_only_with_its_verifier(
    api, clock, ada, chat, later_ms
):
    code = chat.told_by(ada)["code"]
    app = Client(api.send, token=chat.exchange(code).ok()["access_token"])
    clock.ms += later_ms
    assert error_of(chat.exchange(code, code_verifier="w" * 43)) == "invalid_grant"
    app.get("/v1/me").ok()
    assert error_of(chat.exchange(code)) == "invalid_grant"
    app.get("/v1/me").problem(401, "unauthenticated")
    assert len(ada.items("/v1/me/tokens")) == 1


def test_of_two_exchanges_at_once_only_one_gets_a_token(hustings, ada, chat, monkeypatch):
    code, issue, rivals = chat.told_by(ada)["code"], hustings.tokens.issue, []

    def issue_after_a_rival(*arguments):
        monkeypatch.setattr(hustings.tokens, "issue", issue)
        with ThreadPoolExecutor(1) as pool:
            rivals.append(pool.submit(chat.exchange, code).result())
        return issue(*arguments)

    monkeypatch.setattr(hustings.tokens, "issue", issue_after_a_rival)
    chat.exchange(code).ok()
    assert [error_of(each) for each in rivals] == ["invalid_grant"]
    assert len(ada.items("/v1/me/tokens")) == 2


def test_a_code_lasts_a_minute(clock, ada, chat):
    early, late = (chat.told_by(ada)["code"] for _ in range(2))
    clock.ms += 59_999
    chat.exchange(early).ok()
    clock.ms += 1
    assert error_of(chat.exchange(late)) == "invalid_grant"


def test_a_denial_goes_back_to_the_app_and_an_app_cannot_consent(ada, chat):
    told = chat.told_by(ada, allow=False)
    assert (told["error"], told["state"], "code" in told) == ("access_denied", "a b&c", False)
    refused = delegate_of(ada).post("/v1/consent/code", query=chat.query(), allow=True)
    refused.problem(403, "forbidden")


@pytest.mark.parametrize(
    ("redirect_uri", "goes_to", "verified"),
    [
        ("https://CHAT.example:443/", "chat.example", True),
        ("http://127.0.0.1:5151/back", "127.0.0.1:5151", False),
        ("http://[::1]:5151", "[::1]:5151", False),
        ("http://localhost/", "localhost", False),
    ],
)
def test_the_player_is_told_where_the_grant_goes(api, chat, redirect_uri, goes_to, verified):
    query = chat.query(redirect_uri=redirect_uri, scope="read")
    asked = {"client_id": CLIENT_ID, "host": "chat.example", "scope": "read"}
    asked |= {"goes_to": goes_to, "verified": verified}
    assert api.get("/v1/consent/code", query=query).ok() == asked
    page = api.get(f"/authorize?{query}")
    assert page.status == 200
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


WRONG_REDIRECTS = (
    *(None, "https://other.example/", "http://chat.example/", "https://chat.example:444/"),
    *("https://chat.example.other.example/", "https://chat.example@other.example/"),
    *("https://other.example\\@chat.example/", "https://chat.example/#x", "//chat.example/"),
    *("http://127.0.0.1.other.example/", "javascript://localhost/%0aalert(1)"),
    *("https://chat.example/\n", "http://localhost:99999/"),
    ["https://chat.example/", "https://other.example/"],
)


@pytest.mark.parametrize(
    "wrong",
    [
        *({"redirect_uri": each} for each in WRONG_REDIRECTS),
        {"client_id": "chat.example"},
        {"client_id": None},
        {"response_type": "token"},
        {"scope": "play"},
        {"code_challenge": None, "code_challenge_method": None},
        {"code_challenge": VERIFIER, "code_challenge_method": "plain"},
        {"code_challenge_method": None},
    ],
    ids=str,
)
def test_a_wrong_request_sends_the_browser_nowhere(api, ada, chat, wrong):
    page = api.get(f"/authorize?{chat.query(**wrong)}")
    assert (page.status, page.headers.get("Location")) == (400, None)
    refused = ada.post("/v1/consent/code", query=chat.query(**wrong), allow=True)
    assert refused.wrong_fields() == {"query"}


def test_behind_a_proxy_the_endpoints_have_its_scheme_and_host(limited):
    forwarded = {"Host": "cards.example", "X-Forwarded-Proto": "https"}
    path = "/.well-known/oauth-authorization-server"
    found = limited(proxies=1).request("GET", path, headers=forwarded).ok()
    assert found["token_endpoint"] == "https://cards.example/v1/oauth/token"
