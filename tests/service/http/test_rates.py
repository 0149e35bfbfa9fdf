"""Rate limits on requests: by token, by account and by address."""

import socket

import pytest

from events.problem import Problem
from service.http.counters import Allowance, Counters, Use
from service.http.limits import network_of
from service.settings import Rate, Settings
from tests.service.client import Client, at

DAY = 86_400


def test_a_rate_is_by_token_and_holds_across_processes(limited, ada, ben):
    one, other = (limited(token_rate=f"2/{DAY}", address_rate=f"1/{DAY}") for _ in range(2))
    replies = [ada.through(way).get("/v1/me") for way in (one, other, one)]
    assert [reply.headers["X-RateLimit-Remaining"] for reply in replies] == ["1", "0", "0"]
    assert [reply.status for reply in replies] == [200, 200, 429]
    assert replies[2].headers["Retry-After"] == replies[2].headers["X-RateLimit-Reset"]
    assert [one.get("/v1/keys").status for _ in range(2)] == [200, 429]
    ben.through(one).get("/v1/me").ok()
    one.request("GET", "/v1/me", headers={"Authorization": "Bearer no"}).problem(
        429, "rate-limited"
    )


@pytest.mark.parametrize(("proxies", "statuses"), [(0, [200, 429, 429]), (1, [200, 200, 429])])
def test_only_a_proxy_that_the_operator_names_is_believed(limited, proxies, statuses):
    api = limited(address_rate=f"1/{DAY}", proxies=proxies)
    chains = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2"]
    sent = [api.request("GET", "/v1/keys", headers={"X-Forwarded-For": each}) for each in chains]
    assert [reply.status for reply in sent] == statuses


def test_an_ipv6_network_is_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_a_rate_limit_says_what_was_exceeded_and_when_to_try_again():
    requests = Use("requests", Rate(5000, 10), "request")
    Allowance(5000, 0, 4, requests).require()
    with pytest.raises(Problem) as refused:
        Allowance(5000, -1, 4, requests).require()
    assert refused.value.detail == (
        "Rate limit exceeded: 5,000 requests in 10 seconds. Try again in 4 seconds."
    )
    with pytest.raises(Problem) as refused:
        Allowance(1, -1, 1, Use("sign-ups", Rate(1, 60), "sign-up", "from this address")).require()
    assert refused.value.detail == (
        "Rate limit exceeded: 1 sign-up from this address in 60 seconds. Try again in 1 second."
    )


def test_more_tokens_give_no_more_than_the_accounts_rate(limited, ada, ben):
    api = limited(token_rate=f"2/{DAY}", account_rate=f"3/{DAY}")
    second = Client(api.send, token=ada.post("/v1/me/tokens").ok(201)["token"])
    assert [ada.through(api).get("/v1/me").status for _ in range(5)] == [200, 200, 429, 429, 429]
    assert second.get("/v1/me").headers["X-RateLimit-Remaining"] == "0"
    assert "all of your tokens" in second.get("/v1/me").problem(429, "rate-limited")["detail"]
    ben.through(api).get("/v1/me").ok()


def test_the_accounts_rate_follows_the_tokens_unless_it_is_set():
    settings = Settings.from_environment({"HUSTINGS_TOKEN_RATE": "90000/5"})
    assert settings.account_rate == Rate(180_000, 5)
    assert Settings.from_environment(settings.environment()) == settings


@pytest.mark.parametrize("trouble", ["down", "frozen"])
def test_moves_are_taken_while_nothing_can_be_counted(limited, ada, trouble):
    view = ada.create("me", "bot", first_seat=0)
    with socket.socket() as queues:
        queues.bind(("127.0.0.1", 0))
        if trouble == "frozen":
            queues.listen()
        url = f"redis://127.0.0.1:{queues.getsockname()[1]}"
        api = limited(queue_url=url, token_rate="99/10")
        strict = ada.through(api)
        strict.move(view)
        strict.act(view, "messages", text="Hi.").ok(201)
        assert "X-RateLimit-Limit" not in strict.get("/v1/me").headers
        assert api.send("HEAD", at(view, "stream"), {}, None)[0] == 200
    options = api.hustings.limits._counters._redis.connection_pool.connection_kwargs
    assert options["socket_timeout"] == options["socket_connect_timeout"] < 0.5


def test_requests_are_counted_in_batches_until_half_of_the_limit_is_used(limited, ada, monkeypatch):
    strict, trips, attempt = ada.through(limited(token_rate=f"300/{DAY}")), [], Counters.attempt
    monkeypatch.setattr(Counters, "attempt", lambda *args: trips.append(1) or attempt(*args))
    left = [strict.get("/v1/keys").headers["X-RateLimit-Remaining"] for _ in range(150)]
    assert (left, len(trips)) == ([str(299 - number) for number in range(150)], 50)
    assert [strict.get("/v1/keys").status for _ in range(151)] == [200] * 150 + [429]
    assert len(trips) == 50 + 151


def test_another_process_lets_less_than_a_batch_too_many_through(limited, ada):
    one, other = (ada.through(limited(token_rate=f"200/{DAY}")) for _ in range(2))
    assert {one.get("/v1/keys").status for _ in range(200)} == {200}
    assert [other.get("/v1/keys").status for _ in range(4)] == [200, 429, 429, 429]


def test_a_longer_window_for_the_account_counts_every_request(limited, ada):
    rates = {"token_rate": "5000/1", "account_rate": f"1000/{DAY}"}
    ways = [ada.through(limited(**rates)) for _ in range(2)]
    left = [way.get("/v1/keys").headers["X-RateLimit-Remaining"] for way in ways]
    assert left == ["999", "998"]
