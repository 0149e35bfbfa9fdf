"""Other Redises than the service's own."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from events.store import Store
from events.store.event_store import MATCHES
from games import registry
from projections.store import ProjectionStore
from tests.exports import verified
from tests.manual import needs
from tests.operating.playing import patient, play_and_resign
from tests.projections.contents import contents
from tests.redises import answers, cluster, free_port, move_slot, redis_with, self_signed
from tests.running import ONE_OF_EACH, Running, hustings, wait_until
from tests.service.client import Client, at, over_the_wire, play
from tests.service.listening import events_until, listening

pytestmark = pytest.mark.thorough


def test_a_cluster_plays_streams_lists_rebuilds_and_moves_a_slot(tmp_path, redis_url):
    with cluster(tmp_path) as (url, nodes):
        alone = hustings("work", "--data", tmp_path / "data", env={"REDIS_URL": url})
        assert "RQ cannot run on a cluster" in alone.stderr
        settings = {
            "REDIS_URL": url,
            "HUSTINGS_QUEUE_URL": redis_url,
            "HUSTINGS_METRICS_TOKEN": "m",
        }
        with Running(tmp_path, settings) as service, ThreadPoolExecutor() as pool:
            ada, store = patient(over_the_wire(service.url).sign_up()), Store(url)
            others = [ada.create("bot", "bot", game=game) for game in registry.newest()]
            lapsed = ada.create("me", "bot", clock={"move_seconds": 1, "forfeit_after": 1})
            match = ada.create("me", "bot", game=registry.find("election-night"), bot_delay_ms=10)
            with listening(service.url, ada, at(match, "stream"), last=0) as stream:
                view = play(match, ada, None, until=lambda view: view["seq"] > 20)
                events = events_until(stream, view["seq"])
            moved = threading.Event()
            # It stops short of the match's end, however long the slot takes to move.
            playing = pool.submit(
                play, view, ada, None, until=lambda view: moved.is_set() or view["seq"] > 80
            )
            move_slot(nodes, MATCHES.log_key(match["id"]), meanwhile=lambda: time.sleep(0.1))
            moved.set()
            view = playing.result()
            assert view["status"] == "playing"
            with listening(service.url, ada, at(match, "stream"), last=events[-1]["seq"]) as stream:
                last = play_and_resign(view, ada)["seq"]
                assert events + events_until(stream, last) == ada.events(match, as_=0)

            wait_until(lambda: len(ada.matches(status="finished")) == len(others) + 2)
            assert ada.view(lapsed)["seats"][0]["status"] == "forfeited"
            assert ada.get("/v1/me").ok()["record"]["election-night"]["played"] == 1
            assert all(node.dbsize() for node in nodes)
            wait_until(lambda: not ProjectionStore(store).behind())
            before = contents(store)
            assert service.run("rebuild").returncode == 0
            assert contents(store) == before
            assert b"hustings_moves_total" in Client(ada.send, token="m").get("/metrics").body
            assert service.run("backup", tmp_path / "backup").returncode == 0
            exported = ada.get(at(match, "export")).body
            assert verified(exported, keys=None).sound
            leaver = ada.sign_up()
            table = leaver.create("me", ada)
            leaver.act(table, "messages", text="Goodbye").ok(201)
            assert leaver.request("DELETE", "/v1/me").status == 204
            wait_until(lambda: ada.items(at(table, "messages"))[0].get("removed"))
            assert "Traceback" not in service.log
            assert "sesame" not in service.log

            service.stop()
            for node in nodes:
                node.flushall()
            assert service.run("restore", tmp_path / "backup").returncode == 0
            assert service.start()
            assert ada.get(at(match, "export")).body == exported
            wait_until(lambda: len(ada.matches()) == len(others) + 2)


@needs("openssl")
def test_tls_and_a_password(tmp_path):
    (key, certificate), port = self_signed(tmp_path), free_port()
    tls = {"tls_cert_file": certificate, "tls_key_file": key, "tls_auth_clients": "no"}
    url = f"rediss://:p%40ss@127.0.0.1:{port}/2?ssl_ca_certs={certificate}"
    with redis_with(tmp_path / "redis", port=0, tls_port=port, requirepass="p@ss", **tls):
        wait_until(lambda: answers(redis.Redis.from_url(url)))
        with Running(tmp_path, ONE_OF_EACH | {"REDIS_URL": url}) as service:
            ada = over_the_wire(service.url).sign_up()
            play_and_resign(ada.create("me", "bot"), ada)
        wrong = hustings("rebuild", env={"REDIS_URL": url.replace("p%40ss", "guess")})
        assert (wrong.returncode, "guess" in wrong.stderr) == (1, False)
