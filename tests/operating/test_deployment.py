"""The separate parts behind the manual's nginx, with their logs and metrics."""

import json
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from games import registry
from tests.manual import DOCS, needs
from tests.operating.playing import play_and_resign
from tests.redises import free_port
from tests.running import Command, wait_for_health, wait_until
from tests.service.client import SEED, Client, at, over_the_wire, play
from tests.service.listening import events_until, listening


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def nginx(stack, folder, ports):
    config = (DOCS / "examples" / "nginx.conf").read_text()
    for usual, port in zip((8080, 8001, 8002), ports, strict=True):
        config = config.replace(f":{usual};", f":{port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(config.replace("http {", "http {" + scratch))
    server = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"])
    stack.callback(server.wait)
    stack.callback(server.terminate)
    wait_until(lambda: all(map(listens, ports)))


def metrics(scraper):
    families = text_string_to_metric_families(scraper.get("/metrics").body.decode())
    samples = (sample for family in families for sample in family.samples)
    return {
        " ".join([each.name.removeprefix("hustings_"), *each.labels.values()]): each.value
        for each in samples
    }


@pytest.mark.thorough
@needs("nginx")
def test_the_parts_play_and_stream_behind_nginx_through_a_rolling_restart(tmp_path, redis_url):
    settings = {"REDIS_URL": redis_url, "HUSTINGS_PROXIES": "1", "HUSTINGS_ACCESS_LOG": "on"}
    settings |= {"HUSTINGS_METRICS_TOKEN": "for-prometheus", "HUSTINGS_WEB_WORKERS": "1"}
    ports = [free_port() for _ in range(3)]
    with ExitStack() as stack:
        commands = [
            ("serve", "--port", ports[1]),
            ("serve", "--port", ports[2]),
            ["work"],
            ["project"],
        ]
        parts = [stack.enter_context(Command(tmp_path, *each, env=settings)) for each in commands]
        nginx(stack, tmp_path, ports)
        wire = over_the_wire(url := f"http://127.0.0.1:{ports[0]}")
        wait_for_health(wire)
        ada, scraper = wire.sign_up(), Client(wire.send, token="for-prometheus")
        ada.create("me", "bot", first_seat=0, clock={"move_seconds": 1, "forfeit_after": 1})
        match = ada.create("me", "bot", game=registry.find("election-night"), seed=SEED)
        with listening(url, ada, at(match, "stream"), last=0) as stream:
            view = play(match, ada, None, until=lambda view: view["seq"] > 30)
            events = events_until(stream, view["seq"])
            wait_until(lambda: metrics(scraper)["open_streams"] == 1)
        assert parts[0].stop() == 0
        with listening(url, ada, at(match, "stream"), last=events[-1]["seq"]) as stream:
            events += events_until(stream, play_and_resign(view, ada)["seq"])
        assert events == ada.events(match, as_=0)

        moves = sum(e["type"] == "move.made" and e["actor"]["by"] == "player" for e in events)
        wait_until(lambda: metrics(scraper)["moves_total player"] == moves)
        wait_until(lambda: metrics(scraper).get("timeout_lateness_seconds_count") == 1)
        found = metrics(scraper)
        assert found["request_seconds_count make_move"] == moves
        assert min(found["moves_total bot"], found["projection_lag_seconds_count"]) > 0
        assert (found["queue_depth bots"], found["part_up projector"]) == (0, 1)
        assert found["pending_analyses"] == 0
        for stranger in (wire, ada):
            stranger.get("/metrics").problem(401, "unauthenticated")

        request_id = ada.get(at(match), token=ada.token).headers["X-Request-Id"]
        lines = [json.loads(line) for part in parts for line in part.log.splitlines()]
        [line] = [line for line in lines if line.get("request_id") == request_id]
        assert (len(request_id), line["status"], line["match"]) == (32, 422, match["id"])
        assert ada.token not in str(lines)
        assert requests.get(f"{url}/{'x' * 9000}", timeout=60).json()["code"] == "too-large"


def test_there_are_no_metrics_by_default(service):
    over_the_wire(service.url).get("/metrics").problem(404, "not-found")
