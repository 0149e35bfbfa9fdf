"""How soon a rating moves, how fast a ledger is rated, and how many matches find the true order.

python -m tests.benchmarks.ratings
"""

import random
import time
from contextlib import ExitStack
from statistics import median

from events.store.ledger.ledger import SEGMENT
from tests.archive.past import finished, opened
from tests.benchmarks.bench import Bench
from tests.benchmarks.history import seconds
from tests.benchmarks.measuring import percentiles
from tests.ratings.entries import entry
from tests.ratings.simulation import TABLES, matches_needed
from tests.service.client import over_the_wire

SEEDS, ENTRIES, PLAYERS = 5, 100 * SEGMENT, 1000


def moving(visitor):
    ada, ben, waits = visitor.sign_up(), visitor.sign_up(), []
    for number in range(1, 51):
        finished(ada, ben, moves=4, rated=True)
        began = time.monotonic()
        while sum(each["matches"] for each in ada.get("/v1/me").ok()["ratings"].values()) < number:
            time.sleep(0.002)
        waits.append(time.monotonic() - began)
    print(f"A rating moves in {percentiles(waits)}")


def rebuilding(parts):
    rng, players = random.Random(0), [f"{number:020x}" for number in range(PLAYERS)]
    while (size := parts.ledger.head().size) < ENTRIES:
        indexes = range(size, size - size % SEGMENT + SEGMENT)
        parts.ledger.append([entry(n, rng.sample(players, 2), [1, 2]) for n in indexes], {})
    parts.archiver.archive_all()
    print(f"A rebuild rates {ENTRIES / seconds(parts.rater.rebuild):,.0f} matches a second")
    redis = parts.store.redis
    held = sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter("ratings:*"))
    print(f"After {ENTRIES:,} matches, Redis has {held / PLAYERS:.0f} bytes for each player")


def converging():
    for spread in (200, 100):
        for name, teams in TABLES.items():
            needed = [matches_needed(teams, seed, spread) for seed in range(SEEDS)]
            print(f"Spread {spread}, {name}: {median(needed)} ({min(needed)} to {max(needed)})")


if __name__ == "__main__":
    with ExitStack() as stack:
        bench = Bench(stack)
        data = bench.service.data
        moving(over_the_wire(bench.service.url))
        rebuilding(opened(bench.store.url, f"sqlite:///{data / 'archive.sqlite3'}", data))
    converging()
