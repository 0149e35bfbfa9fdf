import gzip
import hashlib
import json

import pytest

from events.match import play as rules
from events.operations import backup, restore
from events.proof.keyring import Keyring
from events.store import Store, StoreError
from events.store.redis_store import META
from events.store.referee import Referee
from events.store.retry_queue import RetryQueue
from events.times import millis
from service.local.own_redis import OwnRedis
from tests.events.listener import Listener, begun, of
from tests.exports import verified
from tests.matches import started
from tests.notifications.receiver import LOOPBACK, receiving
from tests.running import Running, wait_until
from tests.service.client import Client, answer, at, next_to_move, over_the_wire, play, wanted


@pytest.fixture
def receiver():
    with receiving() as server:
        yield server


def tokens_of(player):
    return [token | {"last_used_at": None} for token in player.items("/v1/me/tokens")]


@pytest.mark.thorough
def test_a_live_backup_brings_everything_back(tmp_path, receiver):
    hooks = {"HUSTINGS_WEBHOOK_NETWORKS": LOOPBACK}
    file, keyed = tmp_path / "backup", {"Idempotency-Key": "one"}
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    with Running(tmp_path / "old", hooks) as old:
        wire = over_the_wire(old.url)
        ada, ben = wire.sign_up("Ada 李"), wire.sign_up()
        arbiter = Client(wire.send, **json.loads(old.run("player", "add", "J", "--arbiter").stdout))
        receiver.statuses += [503] * 100
        ben.post("/v1/me/webhooks", url=receiver.url).ok(201)
        over, busy = ada.start(ben), ada.create("bot", "bot", bot_delay_ms=50)
        ben.act(over, "resign").ok(201)
        waiting = ada.request("POST", "/v1/matches", wanted("me", "link"), keyed).ok(201)
        mover, view = next_to_move(ada.start(ben), [ada, ben])
        mover.act(view, "moves", **answer(view, {"type": "defend"})).problem(422, "illegal-move")
        ada.post("/v1/seeks", game="cubicles").ok(201)
        ada.post("/v1/tournaments", name="Cup", game="cubicles", format="swiss").ok(201)
        assert ada.request("PUT", f"/v1/me/blocks/{arbiter.id}").status == 204
        ada.act(view, "messages", text="Hello.").ok(201)
        ada.act(view, "disputes", seq=1, reason="Why?").ok(201)
        wait_until(lambda: ada.act(over, "analysis").status == 200)
        saved = arbiter.view(view, as_="referee")
        paths = ["/v1/keys", "/v1/me/blocks"]
        paths += [at(over, part) for part in ("export", "analysis")]
        paths += [at(view, part) for part in ("messages", "disputes", "looks")]
        before, tokens = [ada.get(path).body for path in paths], tokens_of(ada)
        wait_until(lambda: len(receiver.received) > 1)
        told = ben.items("/v1/me/notifications")[0]
        assert "Saved 4 matches" in old.run("backup", file).stdout
        lost = mover.move(view)["receipt"]

        store = Store(OwnRedis(old.data).url)
        RetryQueue(store, "another").failed("0:1", ValueError())
        wait_until(lambda: store.redis.keys("positions:*"))
        kinds = {backup.kind_of(key) for key in store.redis.scan_iter()}
        assert kinds.difference(backup.DERIVED) == {kind for each in backup.TRUTH for kind in each}
        assert "Restore into an empty one" in old.run("restore", file).stderr
    assert file.stat().st_mode & 0o077 == 0

    new = Running(tmp_path / "new", hooks)
    assert "Restored 4 matches." in new.run("restore", file).stdout
    receiver.statuses.clear()
    receiver.received.clear()
    with new:
        ada, ben, mover = (each.through(over_the_wire(new.url)) for each in (ada, ben, mover))
        assert [ada.get(path).body for path in paths] == before
        assert tokens_of(ada) == tokens
        assert [cup["name"] for cup in wait_until(lambda: ada.items("/v1/tournaments"))] == ["Cup"]
        assert ben.items("/v1/me/notifications")[0] == told
        assert wait_until(lambda: receiver.received)[0].json["id"] == told["id"]
        again = ada.request("POST", "/v1/matches", wanted("me", "link"), keyed).ok(201)
        assert (again["id"], again["seats"]) == (waiting["id"], waiting["seats"])
        renewed, event = mover.view(view), ada.events(view, after=saved["seq"])[0]
        assert (renewed["state"], renewed["practice"]) == (view["state"], True)
        assert "Later moves may be lost" in event["text"]
        assert renewed["decision"]["id"] != view["decision"]["id"]
        assert millis(renewed["decision"]["deadline"]) >= millis(event["at"]) + 86_400_000
        mover.act(view, "moves", **answer(view)).problem(409, "decision-closed")
        play(renewed, ada, ben)
        exported = ada.get(at(view, "export")).body
        assert verified(exported, keys=None).sound
        report = verified(exported, [lost], keys=None)
        assert report.bad_seq == lost["seq"]
        assert f"The restore from a backup in event {event['seq']} lost it." in report.why
        wait_until(lambda: ada.view(busy)["status"] == "finished" and len(ada.matches()) == 4)


@pytest.fixture
def saved(redis_url, tmp_path):
    """A backup of one match, and the store, emptied."""
    store, file = Store(redis_url), tmp_path / "backup"
    started(Referee(store))
    backup.back_up(store, Keyring(tmp_path / "keys"), file, lambda _: None)
    store.redis.flushall()
    return store, file


def resummed(text):
    body = text[: text.rindex(b'{"sha256"')]
    return gzip.compress(body + b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode())


DAMAGE = {
    "cut": (lambda text: gzip.compress(text)[:-20], "cut off"),
    "a line lost": (lambda text: gzip.compress(b"".join(text.splitlines(True)[::2])), "damaged"),
    "edited": (lambda text: gzip.compress(text.replace(b'"at":"2', b'"at":"3')), "damaged"),
    "no record": (lambda text: resummed(text.replace(b'"kind":"log"', b'"a":1')), "damaged"),
    "empty": (lambda text: b"", "no backup"),
    "foreign": (lambda text: b"[1]\n", "no backup"),
    "newer": (lambda text: resummed(text.replace(b'format":2', b'format":3')), "newer release"),
}


@pytest.mark.parametrize(("damage", "words"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_refused_whole(saved, damage, words):
    _, file = saved
    assert restore.examine(file) == 1
    file.write_bytes(damage(gzip.decompress(file.read_bytes())))
    with pytest.raises(StoreError, match=words):
        restore.examine(file)


def test_a_restore_that_is_cut_short_keeps_the_service_off_until_it_is_run_again(saved, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    store, file = saved
    with pytest.raises(KeyboardInterrupt):
        restore.restore(store, tmp_path / "new", file, interrupt)
    with pytest.raises(StoreError, match="has not finished"):
        store.check()
    assert restore.restore(store, tmp_path / "new", file, lambda _: None) == 1
    store.check()
    [log] = store.redis.keys("log:*")
    assert len(Referee(store).load(log.decode()[-26:]).restores) == 1


def test_subscribers_go_on_after_a_restore_and_hear_of_no_lost_event(referee, clock, tmp_path):
    store, file, saved = referee.store, tmp_path / "backup", []
    heard, failing = begun(referee), begun(referee)
    Listener(referee, failing=[failing.id]).news()
    retries = RetryQueue(store, "listener")
    retry_at = retries.retry_at("0:3")

    def resign_too_late(_):
        saved.append(None)
        if len(saved) == 2:
            referee.submit(heard.id, lambda pending: rules.resign(pending, 0) and None)

    backup.back_up(store, Keyring(tmp_path / "keys"), file, resign_too_late)
    assert b"seat.resigned" in gzip.decompress(file.read_bytes())
    store.redis.flushall()
    restore.restore(store, tmp_path / "keys", file, lambda _: None)

    assert retries.retry_at("0:3") == retry_at
    clock.ms = retry_at
    assert Listener(referee).news() == of(failing)


def test_a_store_of_a_newer_format_is_refused(redis_url):
    store = Store(redis_url)
    store.check()
    store.redis.hincrby(META, "format")
    with pytest.raises(StoreError, match="Upgrade Hustings"):
        store.check()
