"""The cost of a turn against a floor, and what the size of a match or of the store does to it.

python -m tests.benchmarks.speed [turns] [release1] [limits] [long] [large] [idle] [memory]
"""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import psutil

from events import times
from events.event import canonical
from events.match import play
from events.store import Store
from events.store.referee import Referee
from games import registry
from projections.store import ProjectionStore
from service.local.own_redis import OwnRedis
from tests.benchmarks.history import add_finished
from tests.benchmarks.load import AT_ONCE, Players, cpu_seconds, drive
from tests.benchmarks.measuring import percentiles
from tests.exports import played
from tests.matches import append, first_decision, in_memory
from tests.running import Running, wait_until
from tests.service.client import over_the_wire

TURNS, ROUNDS = 1500, 7
USUAL_MOVES = {"campaign-secrets": 110, "election-night": 220, "cubicles": 80}
GAMES = registry.newest()
RELEASE_1 = "3aca39c1a386df3a78527181ee47806923a5c3a4"


class Bench:
    """A whole service, with `appendfsync always`."""

    def __init__(self, stack, **settings):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"HUSTINGS_RATE_LIMITS": "off", **settings}
        self.service = stack.enter_context(Running(folder, settings))
        self.store, wire = Store(OwnRedis(self.service.data).url), over_the_wire(self.service.url)
        self.pair, self.referee = [wire.sign_up(), wire.sign_up()], Referee(self.store)

    def plant(self, game, padding=0):
        """A match, drawn out by so many events before its first move."""
        seats, match_id = [each.id for each in self.pair], self.store.new_match_id()
        pending = in_memory(
            *seats, game=game, at=times.now() - padding, match_id=match_id, seed=None
        )
        for _ in range(padding):
            pending.at += 1
            play.credit(pending, pending.at - 1, pending.at)
        assert append(self.referee, pending) == "appended"
        return match_id, first_decision(pending.match).ask.seat

    def players(self, game, padding=0):
        return Players(self.pair, lambda: self.plant(game, padding))

    def drive(self, script, turns=TURNS, warm=None):
        return drive(self.service.port, self.service.processes(), script, turns, warm)

    def turns(self, players, matches=2 * AT_ONCE + 40):
        players.restock(matches)
        self.settle()
        return self.drive(players.script)

    def settle(self):
        while ProjectionStore(self.store).behind():
            time.sleep(0.2)

    @contextmanager
    def in_haste(self):
        """For filling the store, which is not measured."""
        self.store.redis.config_set("appendfsync", "no")
        yield
        self.settle()
        self.store.redis.config_set("appendfsync", "always")
        wait_until(lambda: not self.store.redis.info("persistence")["aof_rewrite_in_progress"])


def floor(stack):
    """Gives what runs the floor with the replies of a game's players, and its events' size."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    store = Store(stack.enter_context(OwnRedis(folder).running()))
    door = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=512))
    command = [sys.executable, "-m", "tests.benchmarks.floor", store.url, str(door.fileno())]
    server = subprocess.Popen(command, pass_fds=[door.fileno()])
    stack.callback(server.wait)
    stack.callback(server.terminate)

    def run(players, event):
        store.redis.set("view", b"{}".ljust(players.size("view")))
        posted = f"{event}/{players.size('reply')}"

        def script(wire):
            wire.token = players.tokens[0]
            while True:
                wire.send("GET", f"/v1/matches/{id(wire)}")
                yield True
                wire.send(
                    "POST", f"/v1/matches/{id(wire)}/{posted}", {"decision": "d9-0", "move": {}}
                )
                yield False

        top, redis = psutil.Process(server.pid), psutil.Process(store.redis.info()["process_id"])
        return drive(door.getsockname()[1], [top, *top.children(), redis], script, TURNS)

    return run


def compare(title, *contenders):
    """Medians of interleaved runs, after one round to warm up. Returns each one's runs."""
    runs = list(zip(*[[each() for each in contenders] for _ in range(ROUNDS + 1)][1:], strict=True))
    one, other = (median(run.cpu_ms for run in each) for each in runs)
    print(
        f"{title}: {one:.2f} ms of CPU against {other:.2f}, or {one / other:.2f} times", flush=True
    )
    return runs


def turns(stack):
    bench, run_floor = Bench(stack), floor(stack)
    for game in GAMES:
        players, events = bench.players(game), played(game, game.variants[0]).events
        event = sum(len(canonical(each)) for each in events) // len(events)
        contenders = lambda p=players: bench.turns(p), lambda p=players, e=event: run_floor(p, e)
        for name, runs in zip(("service", "floor"), compare(game.key, *contenders), strict=True):
            rate, seconds = median(r.per_second for r in runs), [s for r in runs for s in r.seconds]
            print(f"  {name}: {rate:.0f} turns a second, {percentiles(seconds)}")


def release1(stack):
    """Release 1 is taken from git, and runs on this checkout's packages."""
    source = stack.enter_context(tempfile.TemporaryDirectory())
    packed = subprocess.run(["git", "archive", RELEASE_1], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", source], input=packed, check=True)
    benches = Bench(stack), Bench(stack, PYTHONPATH=source)
    assert benches[1].store.redis.hget("store", "format") == b"1", "that is not release 1"
    for game in (registry.find(each.key, 1) for each in GAMES):
        contenders = (lambda b=b, g=game: b.turns(b.players(g)) for b in benches)
        compare(f"{game.key}, against release 1", *contenders)


def limits(stack):
    on = {"HUSTINGS_RATE_LIMITS": "on", "HUSTINGS_TOKEN_RATE": "999999/10"}
    benches = Bench(stack, **on), Bench(stack)
    compare("Rate limits on", *(lambda b=b: b.turns(b.players(GAMES[0])) for b in benches))


def long(stack):
    """Each match is first read by whichever process gets it, so that cost is left out of both."""
    bench, game = Bench(stack), GAMES[0]

    def run(padding):
        players = bench.players(game, padding)
        with bench.in_haste():
            players.restock(AT_ONCE + 8)
        return bench.drive(players.script, warm=players.warm)

    compare("A match ten times as long", lambda: run(10 * USUAL_MOVES[game.key]), lambda: run(0))


def large(stack):
    benches = Bench(stack), Bench(stack)
    for bench, count in zip(benches, (100_000, 1000), strict=True):
        with bench.in_haste():
            add_finished(bench.store, count)

    def lists(wire):
        wire.token = None
        while True:
            wire.send("GET", "/v1/matches?game=cubicles&status=finished&limit=20")
            yield True

    title = "100,000 finished matches against 1,000"
    compare(f"{title}, a list", *(lambda b=b: b.drive(lists, TURNS // 4) for b in benches))
    compare(f"{title}, a turn", *(lambda b=b: b.turns(b.players(GAMES[0])) for b in benches))


def idle(stack):
    bench = Bench(stack)
    with bench.in_haste():
        for number in range(10_000):
            bench.plant(GAMES[number % len(GAMES)])
    processes = bench.service.processes()
    before = cpu_seconds(processes)
    time.sleep(30)
    print(
        f"Idle, with 10,000 on their clocks: {(cpu_seconds(processes) - before) / 30:.1%} of a core"
    )


def memory(stack):
    bench, count = Bench(stack), 60
    for game in GAMES:
        before, events = bench.store.redis.info("memory")["used_memory"], 0
        for number in range(count):
            pending = played(game, game.variants[0], str(number))
            append(bench.referee, pending)
            events += pending.match.seq
        bench.settle()
        time.sleep(5)  # for Redis to shrink its clients' buffers
        used = (bench.store.redis.info("memory")["used_memory"] - before) / count
        print(f"{game.key}: {used / 1024:.0f} KB for a finished match of {events // count} events")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("turns", "release1", "limits", "long", "large", "idle", "memory"):
        with ExitStack() as own:
            globals()[part](own)
