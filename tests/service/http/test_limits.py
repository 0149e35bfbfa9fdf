"""Limits on sign-ups, on what one player may have or add, and on a request's body."""

import socket
from contextlib import suppress

import pytest

from tests.running import PATIENCE
from tests.service.client import for_good, wanted

DAY = 86_400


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
