"""One broken slot, node, queue or clock breaks only itself, on real processes."""

import signal
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
import redis

from events.store import Store
from events.store.event_store import MATCHES
from events.store.keys import partition_of
from events.times import millis, now
from service.accounts.tokens import Tokens
from tests.exports import verified
from tests.operating.playing import play_and_resign
from tests.redises import FAKETIME, answers, cluster, free_port, redis_with
from tests.running import Running, wait_for_health, wait_until
from tests.service.client import SEED, at, over_the_wire, play

pytestmark = pytest.mark.thorough

# The clock of the matches that must lose no time. A test's set-up has to fit within it.
SECONDS = 12


def timeouts(player, match):
    return [event for event in player.events(match) if event["actor"]["by"] == "timeout"]


def outlast(view):
    deadline = millis(view["waiting_for"][0]["deadline"])
    wait_until(lambda: now() > deadline + 1500)


def test_without_the_queues_moves_are_taken_and_no_bot_loses_time(tmp_path):
    port = free_port()
    queues = {"HUSTINGS_QUEUE_URL": f"redis://127.0.0.1:{port}"}
    with ExitStack() as stack:
        server = stack.enter_context(redis_with(tmp_path / "queues", port=port))
        wait_until(lambda: answers(redis.Redis("127.0.0.1", port)))
        wire = over_the_wire(stack.enter_context(Running(tmp_path, queues)).url)
        ada = wire.sign_up()
        view = ada.create("me", "bot", first_seat=0, clock={"move_seconds": SECONDS})

        server.kill()
        wait_for_health(wire, "The queues' Redis")
        while view["decision"]:
            view = ada.move(view)["view"]
        outlast(view)
        stack.enter_context(redis_with(tmp_path / "queues", port=port))

        wait_for_health(wire)
        assert timeouts(ada, play_and_resign(ada.view(view), ada)) == []


@pytest.fixture
def clustered(tmp_path, redis_url):
    with cluster(tmp_path) as (url, nodes):
        for node in nodes:
            node.config_set("cluster-require-full-coverage", "no")
        settings = {
            "REDIS_URL": url,
            "HUSTINGS_QUEUE_URL": redis_url,
            "HUSTINGS_RATE_LIMITS": "off",
            # A view needs its players' names, which only the process that has read them keeps.
            "HUSTINGS_WEB_WORKERS": "1",
        }
        with Running(tmp_path, settings) as service:
            yield over_the_wire(service.url), Store(url).redis, nodes


def port_of(client, key):
    return client.get_node_from_key(key).port


def test_a_slot_that_is_left_migrating_holds_up_only_its_own_matches(clustered):
    wire, client, nodes = clustered
    ada, ben = wire.sign_up(), wire.sign_up()
    stuck = ada.start(ben, clock={"move_seconds": SECONDS})
    key = MATCHES.log_key(stuck["id"])
    slot = client.keyslot(key)
    source = next(n for n in nodes if n.get_connection_kwargs()["port"] == port_of(client, key))
    target = nodes[(nodes.index(source) + 1) % len(nodes)]
    ids = [node.execute_command("CLUSTER", "MYID") for node in (source, target)]
    target.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", ids[0])
    source.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", ids[1])

    def elsewhere(*seats, **terms):
        body = {"game": stuck["game"], "seats": [{"kind": kind} for kind in seats], **terms}
        return wait_until(lambda: (r := ada.post("/v1/matches", **body)).status == 201 and r.json)

    wait_for_health(wire, f"takes no writes: {partition_of(stuck['id'])}.")
    bots = elsewhere("bot", "bot")
    idle = elsewhere("me", "bot", clock={"move_seconds": 1, "forfeit_after": 1})
    wait_until(lambda: all(ada.view(match)["status"] == "finished" for match in (bots, idle)))
    outlast(stuck)
    for node in (source, target):
        node.execute_command("CLUSTER", "SETSLOT", slot, "STABLE")

    wait_for_health(wire)
    ada.view(stuck, after=stuck["seq"], wait=30)
    assert ada.events(stuck, after=stuck["seq"])[0]["type"] == "clock.credited"


def test_a_frozen_node_holds_up_only_its_own_matches_and_players(clustered):
    wire, client, nodes = clustered
    # The node of the store's own keys is the hardest one to do without.
    port = port_of(client, "proj:generation")
    node = next(n for n in nodes if n.get_connection_kwargs()["port"] == port)

    def player(on_it):
        while True:
            new = wire.sign_up()
            keys = list(Tokens(SimpleNamespace(redis=client)).keys_of(new.id))
            if [port_of(client, key) == port for key in keys] == [False, on_it]:
                return new

    def match_elsewhere(first, **terms):
        clock = {"move_seconds": SECONDS, "forfeit_after": 1}
        while True:
            view = first.create("me", "bot", first_seat=0, clock=clock, **terms)
            if port_of(client, MATCHES.log_key(view["id"])) != port:
                return view
            first.act(view, "resign")

    cut_off, reachable = player(on_it=True), player(on_it=False)
    spared, lapsing = match_elsewhere(cut_off), match_elsewhere(reachable)
    frozen = psutil.Process(node.info()["process_id"])
    frozen.send_signal(signal.SIGSTOP)
    try:
        wait_for_health(wire, "takes no writes")
        wait_until(lambda: wire.get(at(lapsing, "export")).status != 409)
        outlast(wire.view(spared))
    finally:
        frozen.send_signal(signal.SIGCONT)

    wait_for_health(wire)
    assert len(timeouts(reachable, lapsing)) == 1
    assert timeouts(cut_off, spared) == []
    assert cut_off.move(cut_off.view(spared))["seq"]


@pytest.mark.skipif(not FAKETIME, reason="needs libfaketime")
def test_a_clock_that_steps_an_hour_ahead_and_back_costs_nobody_time(tmp_path, monkeypatch):
    port, step = free_port(), tmp_path / "step"

    def step_to(offset):
        # Redis reads the file at any moment, and must never find it empty.
        (draft := tmp_path / "draft").write_text(offset)
        draft.replace(step)

    step_to("+0")
    with ExitStack() as stack:
        with monkeypatch.context() as environment:
            environment.setenv("LD_PRELOAD", str(FAKETIME))
            environment.setenv("FAKETIME_TIMESTAMP_FILE", str(step))
            environment.setenv("FAKETIME_NO_CACHE", "1")
            environment.setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1")
            stack.enter_context(redis_with(tmp_path / "redis", port=port))
        client = redis.Redis("127.0.0.1", port)
        wait_until(lambda: answers(client))
        service = stack.enter_context(Running(tmp_path, {"REDIS_URL": f"redis://127.0.0.1:{port}"}))
        ada = (wire := over_the_wire(service.url)).sign_up()
        before = ada.create("me", "bot", seed=SEED, clock={"move_seconds": 600})

        step_to("+1h")
        assert client.time()[0] * 1000 > now() + 3_000_000
        during = ada.create("me", "bot", clock={"move_seconds": 600})
        wait_for_health(wire, "clock has stepped")
        play(before, ada, None, until=lambda view: view["seq"] > 10)
        step_to("+0")
        wait_for_health(wire)

        for match in (before, during, ada.create("me", "bot")):
            events = ada.events(play_and_resign(ada.view(match), ada))
            assert max(millis(event["at"]) for event in events) < now() + 60_000
            assert timeouts(ada, match) == []
            assert verified(ada.get(at(match, "export")).body, keys=None).sound
