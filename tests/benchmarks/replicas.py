"""What waiting for replicas adds to a move: python -m tests.benchmarks.replicas

Moves with and without the wait take turns, one at a time, on one primary with two replicas.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from events.store import Store
from events.store.referee import Referee
from tests.benchmarks.measuring import percentiles
from tests.faults import replicated
from tests.matches import answer, started

MOVES = 1000


def timed_moves(store):
    """Makes a move at each step, and yields the seconds from deciding it to its confirmation."""
    referee = Referee(store)
    while True:
        match = started(referee)
        while not match.over:
            began = time.perf_counter()
            match = referee.submit(match.id, _move).head
            yield time.perf_counter() - began


def _move(pending):
    answer(pending, pending.match.seq)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as place,
        replicated.running(replicated.Sentinels, Path(place)) as deployment,
    ):
        runs = [timed_moves(Store(deployment.env["REDIS_URL"], replicas=n)) for n in (0, 2)]
        plain, waiting = zip(*([next(run) for run in runs] for _ in range(MOVES)), strict=True)
    print(f"HUSTINGS_REPLICAS=0: {percentiles(plain)}")
    print(f"HUSTINGS_REPLICAS=2: {percentiles(waiting)}")
    print(f"Ratio of the medians: {median(waiting) / median(plain):.1f}")
