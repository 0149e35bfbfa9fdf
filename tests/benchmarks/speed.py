"""What a move costs, against release 1 and a floor, and in a long match; and what idling costs.

python -m tests.benchmarks.speed [moves] [turns] [limits] [long] [idle] [memory]
"""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from events.event import canonical
from events.match import play
from events.store import Store
from events.store.wakeups import QUIET_SECONDS
from games import registry
from service.local.own_redis import OwnRedis
from tests.benchmarks.bench import GAMES, TURNS, Bench, compare, release_1
from tests.benchmarks.clients import Clients, with_move_and_poll, with_moves_wait
from tests.benchmarks.load import AT_ONCE, cpu_seconds, drive
from tests.benchmarks.measuring import percentiles
from tests.exports import played
from tests.matches import answer, append

LIMITS_ON = {"HUSTINGS_RATE_LIMITS": "on", "HUSTINGS_SIGN_UP_RATE": "999/60"}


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


def report(names, contenders, unit):
    for name, runs in zip(names, contenders, strict=True):
        rate, seconds = median(r.per_second for r in runs), [s for r in runs for s in r.seconds]
        print(f"  {name}: {rate:.0f} {unit} a second, {percentiles(seconds)}", flush=True)


def turns(stack):
    bench, run_floor = Bench(stack), floor(stack)
    for game in GAMES:
        players, events = bench.players(game), played(game, game.variants[0]).events
        event = sum(len(canonical(each)) for each in events) // len(events)
        contenders = lambda p=players: bench.turns(p), lambda p=players, e=event: run_floor(p, e)
        report(("service", "floor"), compare(game.key, *contenders), "turns")


def moves(stack):
    """One request a turn, against release 1's move and poll. Both play rules version 1."""
    now, then = Bench(stack, **LIMITS_ON), release_1(stack, **LIMITS_ON)
    for game in (registry.find(each.key, 1) for each in GAMES):
        with (
            closing(Clients(now, game, with_moves_wait)) as ours,
            closing(Clients(then, game, with_move_and_poll)) as theirs,
        ):
            runs = compare(game.key, partial(ours.run, TURNS), partial(theirs.run, TURNS))
        report(("with `wait`", "release 1"), runs, "moves")


def limits(stack):
    benches = Bench(stack, **LIMITS_ON), Bench(stack)
    clients = [stack.enter_context(closing(Clients(b, GAMES[0], with_moves_wait))) for b in benches]
    compare("Rate limits on", *(partial(each.run, TURNS) for each in clients))


def opening(pending, *, offering):
    """Plays 100 decisions of Cubicles. Offers that are withdrawn leave the position as it is."""
    match = pending.match
    for _ in range(100):
        for seat in (0, 1) if offering else ():
            while free := match.game.anytime(match.state, seat):
                play.move(pending, "player", seat, free[0])
        answer(pending)


def long(stack):
    """Each match is first read by whichever process gets it, so that cost is left out of both."""
    bench, game = Bench(stack), registry.find("cubicles")
    openings = [partial(opening, offering=each) for each in (True, False)]

    def run(played_first):
        players = bench.players(game, played_first)
        with bench.in_haste():
            players.restock(AT_ONCE + 40)
        return bench.drive(players.script, warm=players.warm)

    lengths = [bench.referee.log.length(bench.plant(game, opening=each)[0]) for each in openings]
    title = "The same position after {} events and after {}".format(*lengths)
    compare(title, *(partial(run, each) for each in openings))


def idle(stack):
    bench = Bench(stack)
    with bench.in_haste():
        for number in range(10_000):
            bench.plant(GAMES[number % len(GAMES)])
        bench.await_subscribers()
    time.sleep(2 * QUIET_SECONDS)
    processes = bench.service.processes()
    before = cpu_seconds(processes)
    time.sleep(30)
    print(
        f"Idle, with 10,000 on their clocks: {(cpu_seconds(processes) - before) / 30:.1%} of a core"
    )


def memory(stack):
    # These matches are dated in the past, so they would be archived at once.
    bench, count = Bench(stack, HUSTINGS_ARCHIVE_AFTER=str(10**9)), 60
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
    for part in sys.argv[1:] or ("moves", "turns", "limits", "long", "idle", "memory"):
        with ExitStack() as own:
            globals()[part](own)
