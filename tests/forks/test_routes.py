import json

import pytest

from service.http import limits
from tests.exports import verified
from tests.forks.forking import ask_fork, finished
from tests.service.client import SEED, at, play, wanted
from tests.signing import Signer


def sound(player, match):
    file = player.get(at(match, "export")).body
    return verified(file, keys=player.get("/v1/keys").ok()["keys"]).sound


def moves_listed(view):
    return view["decision"] and [choice["move"] for choice in view["decision"]["choices"]]


def test_a_stranger_plays_on_with_a_friend_from_where_the_match_stood(ada, ben, cat, game):
    parent = finished(ada, ben, game=game, tags=["league"], clock={"move_seconds": 90})
    reply = ask_fork(cat, parent, ben, "me")
    fork = reply.ok(201)
    assert reply.headers["Location"] == at(fork)
    assert (fork["fork_of"], fork["fork_at"], fork["status"]) == (parent["id"], 8, "waiting")
    assert (fork["clock"], fork["tags"], fork["rated"]) == (parent["clock"], [], False)
    assert (parent["fork_of"], parent["fork_at"]) == (None, None)

    view = ben.join(fork, entropy=SEED)["view"]
    for seat, player in enumerate((ben, cat)):
        now, then = player.view(fork), ada.view(parent, at=8, as_=seat)
        assert now["state"] == then["state"]
        assert moves_listed(now) == moves_listed(then)
    play(view, ben, cat, until=lambda view: view["seq"] > 12)
    cat.act(fork, "resign").ok(201)
    assert sound(cat, fork)
    assert all(cat.get(at(fork, f"audit/{seq}")).ok()["reproduced"] for seq in range(1, 8))
    assert ada.view(parent) == parent


def test_its_maker_may_set_the_pace_and_the_rest(ada, ben):
    chosen = {"clock": {"move_seconds": 7}, "bot_delay_ms": 5, "tags": ["study"], "seed": SEED}
    fork = ask_fork(ada, finished(ada, ben), "me", "bot:search", **chosen).ok(201)
    assert (fork["clock"]["reaction_seconds"], fork["bot_delay_ms"]) == (7, 5)
    assert (fork["tags"], fork["status"]) == (["study"], "playing")


def test_a_fork_of_a_rated_match_is_practice_and_its_rematch_is_a_new_deal(ada, ben, hustings):
    parent = finished(ada, ben, rated=True, seed=None, first_seat=None)
    fork = ask_fork(ada, parent, "me", ben).ok(201)
    assert (fork["practice"], fork["rated"]) == (True, False)
    assert fork["commitment"] != parent["commitment"]
    ben.join(fork)
    ben.act(fork, "resign").ok(201)
    hustings.projector.catch_up()
    record = ada.get(f"/v1/players/{ada.id}").ok()["record"][fork["game"]]
    assert (record["won"], record["lost"], record["practice"]["won"]) == (0, 1, 1)
    assert [each["id"] for each in ben.matches(fork_of=parent["id"])] == [fork["id"]]
    again = ada.act(fork, "rematch").ok(201)
    assert (again["fork_of"], again["practice"]) == (None, False)


def test_signed_moves_are_inherited_without_their_signatures(ada, ben):
    signer, parent = Signer("ben"), ada.create("me", ben, first_seat=1, seed=SEED)
    view = ben.join(parent, signing_key=signer.jwk)["view"]
    body = signer.answer(view)
    seq = ben.act(parent, "moves", **body).ok(201)["seq"]
    ada.act(parent, "resign").ok(201)
    fork = ask_fork(ada, parent, "me", "bot", at=seq).ok(201)
    ada.act(fork, "resign").ok(201)
    assert sound(ada, fork)
    assert body["signature"] not in json.dumps(ada.export(fork))


def test_only_a_finished_match_is_forked(ada, ben):
    cancelled = ada.act(ada.create("me", "open"), "cancel").ok(201)["view"]
    live_fork = ask_fork(ada, finished(ada, ben), "me", "bot").ok(201)
    for match in (ada.create("me", "open"), ada.start(ben), cancelled, live_fork):
        ask_fork(ada, match, "me", "bot", at=4).problem(409, "wrong-status")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        *(({"at": at}, "at") for at in (0, 3, 13, 2**60, "8", 8.5, None)),
        ({"seats": wanted("me")["seats"]}, "seats"),
        ({"seats": wanted("me", "me")["seats"]}, "seats"),
        ({"seats": wanted("me", "open")["seats"]}, "seats"),
        ({"seats": wanted("me", "bot:wise")["seats"]}, "seats.1.level"),
        ({"join_by": "2001-01-01T00:00:00Z"}, "join_by"),
        ({"rated": True}, "rated"),
        ({"visibility": "public"}, "visibility"),
    ],
)
def test_a_bad_request_names_its_field(ada, ben, change, field):
    parent = finished(ada, ben, visibility="private")
    body = {"at": 8, "seats": wanted("me", "bot")["seats"]} | change
    assert ada.act(parent, "forks", **body).wrong_fields() == {field}


def test_a_private_match_is_forked_only_by_its_own_and_stays_private(
    api, ada, ben, cat, hustings, arbiter
):
    parent = finished(ada, ben, visibility="private")
    ask_fork(api, parent, "bot", "bot").problem(401, "unauthenticated")
    ask_fork(cat, parent, "me", "bot").problem(404, "not-found")

    dispute = ada.act(parent, "disputes", seq=5, reason="Odd.").ok(201)
    ask_fork(arbiter, parent, "me", "bot").problem(403, "forbidden")
    arbiter.post(f"/v1/disputes/{dispute['id']}/ruling", verdict="rejected", reason="No.").ok(201)
    assert arbiter.view(parent)
    ask_fork(arbiter, parent, "me", "bot").problem(403, "forbidden")

    fork = ask_fork(ada, parent, "me", cat).ok(201)
    assert cat.join(fork)["view"]["visibility"] == "private"
    hustings.projector.catch_up()
    cat.get(at(parent)).problem(404, "not-found")
    ben.get(at(fork)).problem(404, "not-found")
    assert ben.matches(fork_of=parent["id"]) == []


def test_a_fork_in_play_hides_its_history_and_its_seed_from_everyone(api, ada, ben, cat):
    parent = finished(ada, ben)
    fork, sibling = (ask_fork(ada, parent, "me", cat).ok(201) for _ in range(2))
    cat.join(fork)
    for viewer in (api, ada, cat):
        created, forked, *_, started = viewer.events(fork)
        assert ("seed" in created["data"], forked["data"]) == (False, {})
        assert started["data"]["effects"] == []
        case = viewer.get(at(fork, "audit/2")).ok()
        assert (case["event"]["data"], case["draws"]) == ({}, None)
        viewer.get(at(fork), as_="referee").problem(403, "forbidden")
        viewer.get(at(fork, "export")).problem(409, "wrong-status")
    ada.act(sibling, "cancel").ok(201)
    assert len({each["commitment"] for each in (parent, fork, sibling)}) == 3
    assert SEED not in json.dumps(ada.export(sibling))


def test_a_block_keeps_an_invitation_to_a_fork_away(ada, ben):
    parent = finished(ada, ben)
    assert ben.request("PUT", f"/v1/me/blocks/{ada.id}").status < 300
    ask_fork(ada, parent, "me", ben).problem(403, "forbidden")


def test_a_retry_gives_the_same_fork(ada, ben):
    path, body = at(finished(ada, ben), "forks"), {"at": 8, "seats": wanted("me", "bot")["seats"]}
    first, second = (ada.request("POST", path, body, {"Idempotency-Key": "k"}) for _ in range(2))
    assert first.ok(201)["id"] == second.ok(201)["id"]


def test_a_fork_counts_among_the_days_matches_by_its_length(ada, ben, limited, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_PER_MATCH", 2)
    parent, ada = finished(ada, ben), ada.through(limited(daily_matches=4))
    ask_fork(ada, parent, "me", "bot", at=4).ok(201)
    ask_fork(ada, parent, "me", "bot", at=8).ok(201)
    ask_fork(ada, parent, "me", "bot", at=4).problem(429, "rate-limited")
