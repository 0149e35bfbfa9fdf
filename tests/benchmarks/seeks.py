"""How soon 1,000 seeks are all matched, when as many players send them at once.

python -m tests.benchmarks.seeks
"""

import os
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing

from service.local import allow_open_files
from tests.benchmarks.bench import GAMES, Bench
from tests.benchmarks.load import cpu_seconds
from tests.benchmarks.measuring import Wire

PLAYERS, TARGET_SECONDS = 1000, 5


def sign_up(wires):
    for start in range(0, len(wires), 50):
        for number, wire in enumerate(wires[start : start + 50], start):
            wire.send("POST", "/v1/players", {"name": f"Player {number}"})
        for wire in wires[start : start + 50]:
            wire.token = wire.reply()["token"]


def seek_at_once(wires):
    """Returns each player's match, and how many requests were sent again after a 503."""
    terms, seeks, busy = {"game": GAMES[0].key, "rated": True}, {}, 0
    while waiting := [wire for wire in wires if not seeks.get(wire, {}).get("match")]:
        # Nobody waits on a seek until all are in, since this reads the replies in order.
        waiting = [wire for wire in waiting if wire not in seeks] or waiting
        for wire in waiting:
            if wire in seeks:
                assert seeks[wire]["status"] == "open"
                wire.send("GET", f"/v1/seeks/{seeks[wire]['id']}?wait=60")
            else:
                wire.send("POST", "/v1/seeks", terms, key="once")
        for wire in waiting:
            if seek := wire.reply(may_be_busy=True):
                seeks[wire] = seek
            busy += not seek
    return [seek["match"] for seek in seeks.values()], busy


if __name__ == "__main__":
    allow_open_files(2 * PLAYERS)
    with ExitStack() as stack:
        service = Bench(stack).service
        wires = [stack.enter_context(closing(Wire(service.port, None))) for _ in range(PLAYERS)]
        sign_up(wires)
        load, cpu, began = os.getloadavg()[0], cpu_seconds(service.processes()), time.monotonic()
        matches, busy = seek_at_once(wires)
        seconds, cpu = time.monotonic() - began, cpu_seconds(service.processes()) - cpu
    assert set(Counter(matches).values()) == {2}
    print(f"{PLAYERS:,} seeks are matched in {seconds:.1f} s, with {busy} 503s.")
    print(f"The service took {cpu:.1f} s of CPU. The load before was {load:.1f}.")
    sys.exit(seconds > TARGET_SECONDS)
