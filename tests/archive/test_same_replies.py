"""Nobody can tell that a match has been archived."""

import json

from games import registry
from service.live.streams import MatchSource
from tests.archive.past import archive_all, everything, finished, in_redis
from tests.exports import verified
from tests.service.client import answer, at, play


def dispute(player, match, reason="That card was not mine."):
    return player.act(match, "disputes", seq=match["seq"] - 1, reason=reason).ok(201)


def test_every_route_gives_the_same_bytes(hustings, api, ada, ben):
    matches = [finished(ada, ben, game=game) for game in registry.newest()]
    matches += [finished(ada, ben, visibility="private"), ada.create("me", "link")]
    dispute(ben, matches[0])
    ada.act(matches[-1], "cancel").ok(201)
    hustings.projector.catch_up()

    def read():
        return [everything(reader, match) for match in matches for reader in (api, ada)]

    before = read()
    assert {status for status, _ in before[0].values()} == {200}

    assert archive_all(hustings) == len(matches)
    assert read() == before
    assert not any(in_redis(hustings, match) for match in matches)


def test_a_stream_gives_the_same_updates(hustings, ada, ben):
    match = finished(ada, ben)

    def stream():
        return list(MatchSource(hustings, match["id"], None, None, 0).news(set()))

    before, open_meanwhile = stream(), MatchSource(hustings, match["id"], None, None, match["seq"])
    archive_all(hustings)
    assert stream() == before != []
    assert list(open_meanwhile.news(set())) == []
    ben.act(match, "messages", text="Well played").ok(201)
    [news] = open_meanwhile.news(set())
    assert b"Well played" in news


def test_redis_keeps_nothing_of_an_archived_match(hustings, ada, ben):
    hustings.store.partitions = range(1)
    first = ada.create("me", "link")
    ada.act(first, "cancel").ok(201)
    second, last = finished(ada, ben), finished(ada, ben)
    archive_all(hustings)

    redis = hustings.store.redis
    # Recent invitations and notifications name matches, and expire by themselves.
    for key in (*redis.keys("proj:invited:*"), *redis.keys("notification*")):
        assert redis.ttl(key) > 0
        redis.delete(key)
    members = [redis.zrange(key, 0, -1) for key in redis.scan_iter(_type="zset")]
    members += [redis.hkeys(key) for key in redis.scan_iter(_type="hash")]
    stored = repr([redis.keys(), members])
    assert not any(match["id"] in stored for match in (first, second, last))
    [(_, kept)] = redis.xrange("outbox:{0}")
    assert last["id"].encode() in kept[b"entry"]


def test_a_match_that_is_not_over_stays(hustings, ada, ben):
    playing = ada.start(ben)
    hustings.store.redis.zadd(f"due:{{{int(playing['id'][:2], 16)}}}:archive", {playing["id"]: 0})
    assert list(hustings.archiver.archive_all().failed) == [playing["id"]]
    assert in_redis(hustings, playing)


def test_a_late_dispute_ruling_and_message_work(hustings, api, ada, ben, arbiter):
    match = finished(ada, ben)
    archive_all(hustings)
    filed = dispute(ben, match)
    assert in_redis(hustings, match)
    assert archive_all(hustings) == 1
    assert [each["reason"] for each in arbiter.items("/v1/disputes")] == [filed["reason"]]

    ruling = {"verdict": "upheld", "remedy": "void", "reason": "So it was."}
    arbiter.post(f"/v1/disputes/{filed['id']}/ruling", **ruling).ok(201)
    hustings.projector.catch_up()
    for _ in ("in both places", "archived again"):
        record = api.get(f"/v1/players/{ada.id}").ok()["record"][match["game"]]
        assert (record["won"], record["void"]) == (0, 1)
        assert arbiter.items("/v1/disputes", status="open") == []
        assert [each["result"]["reason"] for each in api.matches()] == ["void"]
        archive_all(hustings)

    assert ben.act(match, "messages", text="Thank you").ok(201)["number"] == 2
    assert archive_all(hustings) == 1
    assert [each["number"] for each in api.items(at(match, "messages"))] == [1, 2]
    assert verified(api.get(at(match, "export")).body, keys=None).sound


def test_a_move_that_is_sent_again_gets_its_receipt_and_a_late_one_is_refused(hustings, ada, ben):
    view = play(ada.start(ben, first_seat=0), ada, ben, until=lambda view: view["you"] == 0)
    receipt = ada.move(view)["receipt"]
    late = play(ada.view(view), ada, ben, until=lambda view: view["you"] == 0)
    ben.act(view, "resign").ok(201)
    archive_all(hustings)

    assert ada.act(view, "moves", **answer(view)).ok()["receipt"] == receipt
    assert not in_redis(hustings, view)
    assert ada.act(view, "moves", **answer(late)).problem(409, "decision-closed")["why"] == "over"


def test_a_rematch_that_has_been_archived_is_not_created_again(hustings, ada, ben):
    match = finished(ada, ben)
    archive_all(hustings)
    rematch = ada.act(match, "rematch").ok(201)
    ben.join(rematch)
    ben.act(rematch, "resign").ok(201)
    archive_all(hustings)

    again = ben.act(match, "rematch").ok(200)
    assert (again["id"], again["status"]) == (rematch["id"], "finished")
    assert ada.view(match)["rematch"] == rematch["id"]


def test_a_create_that_is_sent_again_does_not_make_its_archived_match_again(hustings, ada):
    body = json.dumps({"game": "cubicles", "seats": [{"kind": "me"}, {"kind": "open"}]}).encode()

    def create():
        return ada.request("POST", "/v1/matches", body, {"Idempotency-Key": "one"}).ok(201)

    match = create()
    ada.act(match, "cancel").ok(201)
    archive_all(hustings)
    assert create()["id"] == match["id"]
    assert ada.view(match)["status"] == "cancelled"


def test_the_projector_misses_no_change_after_the_feed_has_been_emptied(hustings, api, ada, ben):
    hustings.store.partitions = range(1)
    finished(ada, ben)
    archive_all(hustings)
    waiting = ada.create("me", "open")
    hustings.projector.catch_up()
    assert [each["id"] for each in api.matches(status="waiting")] == [waiting["id"]]
