import socket
from contextlib import suppress

import pytest

from events.problem import Problem
from service.http.counters import Allowance, Use
from service.http.limits import network_of
from service.settings import Rate
from tests.running import PATIENCE
from tests.service.client import at, for_good, wanted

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


def test_sign_up_can_be_slowed_or_closed(limited):
    slow = limited(sign_up_rate=f"1/{DAY}")
    slow.sign_up()
    slow.post("/v1/players", name="Second").problem(429, "rate-limited")
    limited(sign_up="closed").post("/v1/players", name="Third").problem(403, "forbidden")


def test_a_live_match_counts_until_it_is_over(hustings, limited, ada, ben):
    strict, theirs = ada.through(limited(live_matches=1)), ben.create("me", ada)
    match = strict.create("me", "open")
    hustings.projector.catch_up()
    strict.post("/v1/matches", **wanted("bot", "bot")).problem(429, "rate-limited")
    strict.act(theirs, "join").problem(429, "rate-limited")
    strict.act(match, "cancel").ok(201)
    hustings.projector.catch_up()
    strict.join(theirs)


@pytest.mark.parametrize(
    ("setting", "part", "body"),
    [
        ("messages", "messages", {"text": "Hi."}),
        ("disputes", "disputes", {"seq": 1, "reason": "?"}),
    ],
)
def test_one_player_cannot_use_up_anothers_share(limited, ada, ben, setting, part, body):
    api, match = limited(**{setting: 1}), ada.start(ben)
    sent = [player.through(api).act(match, part, **body) for player in (ada, ada, ben)]
    assert [reply.status for reply in sent] == [201, 429, 201]
    for_good(sent[1])
    ada.through(limited(**{setting: 1}, rate_limits="off")).act(match, part, **body).ok(201)


def test_replies_are_limited_for_each_player_and_dispute(limited, ada, ben, cat):
    api, match = limited(dispute_replies=1), ada.start(ben, cat)
    one, two = (ada.act(match, "disputes", seq=1, reason="?").ok(201)["id"] for _ in range(2))
    sent = [
        player.through(api).post(f"/v1/disputes/{dispute}/replies", reason="No.")
        for player, dispute in ((ben, one), (ben, one), (ben, two), (cat, one))
    ]
    assert [reply.status for reply in sent] == [201, 429, 201, 201]
    for_good(sent[1])


def test_tokens_are_limited(limited, ada):
    for_good(ada.through(limited(tokens=1)).post("/v1/me/tokens"))


def test_an_endless_body_is_refused_and_cut_off(service):
    with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as client:
        client.sendall(
            b"POST /v1/players HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        chunk, sent = b"10000\r\n" + b" " * 0x10000 + b"\r\n", 0
        client.sendall(chunk * 2)
        assert client.recv(12) == b"HTTP/1.1 413"
        with suppress(OSError):
            for sent in range(2000):  # noqa: B007
                client.sendall(chunk)
        assert sent < 1000


@pytest.mark.thorough
def test_a_body_that_never_comes_is_given_up(service):
    with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as client:
        client.sendall(b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        assert b"did not arrive within 5 s" in client.makefile("rb").read()


def test_a_view_and_a_game_are_revalidated_by_their_tags(ada, ben):
    match = ada.start(ben)
    tags = {path: ada.get(path).headers["ETag"] for path in (at(match), "/v1/games/cubicles")}

    def statuses(client):
        return [
            client.request("GET", p, headers={"If-None-Match": t}).status for p, t in tags.items()
        ]

    assert (statuses(ada), statuses(ben)) == ([304, 304], [200, 304])
    ben.act(match, "resign").ok(201)
    assert statuses(ada) == [200, 304]


def test_a_large_reply_is_gzipped_for_those_who_accept_it(wire):
    def encoding(path, accepted):
        reply = wire.request("GET", path, headers={"Accept-Encoding": accepted})
        return reply.ok() and reply.headers.get("Content-Encoding")

    assert encoding("/v1/games/cubicles", "br, gzip") == "gzip"
    assert encoding("/v1/games/cubicles", "gzip;q=0") is encoding("/v1/keys", "gzip") is None


@pytest.mark.parametrize(
    ("change", "meant"),
    [
        ({"game": "Cubicle"}, "cubicles"),
        ({"visibilty": "public"}, "visibility"),
        ({"clock": {"move_second": 5}}, "move_seconds"),
        ({"game": "cubicles", "options": {"autcion": True}}, "auction"),
    ],
)
def test_a_misspelling_suggests_the_right_word(ada, change, meant):
    refused = ada.post("/v1/matches", **wanted("me", "bot") | change).problem(422, "invalid")
    assert f"Did you mean `{meant}`?" in refused["detail"]
    assert "`status`" in ada.get("/v1/matches", statsu="playing").problem(422, "invalid")["detail"]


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
