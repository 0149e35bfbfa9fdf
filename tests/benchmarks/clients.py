"""Two-seat matches in which each seat is a client of its own, and hears of its turn by waiting."""

import random
import selectors
import time
from itertools import count

from tests.benchmarks.load import AT_ONCE, Run, cpu_seconds
from tests.benchmarks.measuring import Wire

WAIT = "wait=30"
# So many matches are dealt for each table in advance. A fast table may need more.
MATCHES_EACH = 20
# A client yields this when it has a move to send, and anything else when it has sent a request.
MY_TURN = object()


def with_moves_wait(wire, path, choose):
    """Plays a match in one request a turn."""
    view = yield wire.send("GET", f"{path}?until=turn&{WAIT}")
    while view["status"] == "playing":
        if view["decision"]:
            yield MY_TURN
            view = (yield wire.send("POST", f"{path}/moves?{WAIT}", choose(view)))["view"]
        else:
            view = yield wire.send("GET", f"{path}?after={view['seq']}&until=turn&{WAIT}")


def with_move_and_poll(wire, path, choose):
    """Plays a match as release 1 allows: it sends a move, and then polls for the next turn."""
    view = yield wire.send("GET", path)
    while view["status"] == "playing":
        if view["decision"]:
            yield MY_TURN
            view = (yield wire.send("POST", f"{path}/moves", choose(view)))["view"]
        else:
            view = yield wire.send("GET", f"{path}?after={view['seq']}&{WAIT}")


class Clients:
    """128 players at 64 tables, who choose at random. Between runs, they hold their next move."""

    def __init__(self, bench, game, play):
        self._bench, self._game, self._rng = bench, game, random.Random(0)
        self._selector, self._ready, self._sent = selectors.DefaultSelector(), [], {}
        tables = [bench.sign_up_pair() for _ in range(AT_ONCE)]
        with bench.in_haste():
            stock = [[bench.plant(game, pair)[0] for _ in range(MATCHES_EACH)] for pair in tables]
        for table, (pair, matches) in enumerate(zip(tables, stock, strict=True)):
            for player in pair:
                wire = Wire(bench.service.port, player.token)
                steps = self._play_all(wire, pair, matches, play)
                next(steps)
                self._selector.register(wire.socket, selectors.EVENT_READ, (wire, steps, table))

    def run(self, moves):
        """A move's time runs from sending it until the next seat to move has its view."""
        processes, seconds = self._bench.service.processes(), []
        began, cpu, left = time.perf_counter(), cpu_seconds(processes), moves
        self._sent.clear()
        # When both seats are asked at once, a table may be waiting for a move that is held.
        while left or self._sent.keys() - {table for _, table in self._ready}:
            while left and self._ready:
                steps, table = self._ready.pop()
                self._sent[table], left = time.perf_counter(), left - 1
                next(steps)
            for key, _ in self._selector.select():
                wire, steps, table = key.data
                if steps.send(wire.reply()) is MY_TURN:
                    self._ready.append((steps, table))
                    if table in self._sent:
                        seconds.append(time.perf_counter() - self._sent.pop(table))
        took = time.perf_counter() - began
        time.sleep(0.9)  # for the projector and the subscribers
        return Run(1000 * (cpu_seconds(processes) - cpu) / moves, moves / took, seconds)

    def close(self):
        for key in self._selector.get_map().values():
            key.data[0].close()

    def _play_all(self, wire, pair, matches, play):
        for number in count():
            if number == len(matches):
                matches.append(self._bench.plant(self._game, pair)[0])
            yield from play(wire, f"/v1/matches/{matches[number]}", self._choose)

    def _choose(self, view):
        decision = view["decision"]
        return {"decision": decision["id"], "move": self._rng.choice(decision["choices"])["move"]}
