"""Plays many matches at once over HTTP, and counts the CPU of whatever serves them."""

import random
import selectors
import time
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

import psutil

from tests.benchmarks.measuring import Wire

AT_ONCE = 64


class Run(NamedTuple):
    cpu_ms: float  # for each turn
    per_second: float
    seconds: list


def cpu_seconds(processes):
    """A child that ends, as Redis's does after it has rewritten its file, counts for its parent."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def drive(port, processes, script, turns, warm=None):
    """`script(wire)` sends a request at each step, and is sent its reply. It yields True as a turn
    begins."""
    wires, selector = [Wire(port, None) for _ in range(AT_ONCE)], selectors.DefaultSelector()
    if warm:
        warm(wires)
    began, cpu, seconds = time.perf_counter(), cpu_seconds(processes), []
    for wire in wires:
        steps = script(wire)
        next(steps)
        selector.register(wire.socket, selectors.EVENT_READ, [wire, steps, began])
    while selector.get_map():
        for key, _ in selector.select():
            wire, steps, since = key.data
            if steps.send(wire.reply()):
                key.data[2] = time.perf_counter()
                seconds.append(key.data[2] - since)
                if len(seconds) >= turns:
                    wire.reply()
                    selector.unregister(wire.socket)
    took = time.perf_counter() - began
    time.sleep(0.9)  # for the projector
    for wire in wires:
        wire.close()
    return Run(1000 * (cpu_seconds(processes) - cpu) / len(seconds), len(seconds) / took, seconds)


class Players:
    """Two players, with a stock of matches that have been dealt. They choose at random."""

    def __init__(self, pair, deal):
        self.tokens, self._deal, self._stock = [each.token for each in pair], deal, []
        self._rng, self._sizes = random.Random(0), {"view": [], "reply": []}

    def restock(self, matches):
        self._stock = [self._deal() for _ in range(matches)]
        time.sleep(0.9)

    def warm(self, wires):
        """Has the web processes behind these wires read every match."""
        for match, _ in self._stock:
            for wire in self._rng.sample(wires, 20):
                wire.get(f"/v1/matches/{match}/head")

    def size(self, of):
        return round(fmean(self._sizes[of]))

    def script(self, wire):
        match, seat = self._stock.pop()
        while True:
            wire.token = self.tokens[seat]
            wire.send("GET", f"/v1/matches/{match}")
            decision = (yield True)["decision"]
            self._sizes["view"].append(wire.size)
            move = self._rng.choice(decision["choices"])["move"]
            wire.send(
                "POST", f"/v1/matches/{match}/moves", {"decision": decision["id"], "move": move}
            )
            waiting = (yield False)["view"]["waiting_for"]
            self._sizes["reply"].append(wire.size)
            match, seat = (match, waiting[0]["seat"]) if waiting else self._stock.pop()
