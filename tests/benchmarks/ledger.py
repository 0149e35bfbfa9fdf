"""How soon an entry appears, and what a proof costs in a long ledger.

python -m tests.benchmarks.ledger [ENTRIES]
"""

import random
import sys
import time
from contextlib import ExitStack

from events import times
from events.match import play
from events.proof.ledger_entry import entry_for
from events.store.ledger.ledger import SEGMENT
from tests.archive.past import opened
from tests.benchmarks.bench import GAMES, Bench
from tests.benchmarks.history import seconds
from tests.benchmarks.measuring import Wire, percentiles
from tests.exports import played
from tests.matches import append, in_memory


def fill(bench, ledger, size):
    pending = in_memory(at=times.now())
    play.resign(pending, 0)
    entry = entry_for(pending.match, 0)
    with bench.in_haste():
        for start in range(0, size, SEGMENT):
            indexes = range(start, min(size, start + SEGMENT))
            ledger.append([entry | {"index": n, "match": f"{n:026x}"} for n in indexes], {})
            ledger.archive_full_segments()


def appearing(bench, wire, size):
    """Whole matches end one after another, each of which the subscriber has to replay."""
    waits = []
    for number in range(300):
        game = GAMES[number % len(GAMES)]
        pending = played(game, game.variants[0], str(number))
        size, began = (
            size + sum(status == "finished" for _, status in pending.announced),
            time.monotonic(),
        )
        append(bench.referee, pending)
        while not wire.get(f"/v1/ledger?from={size - 1}")["items"]:
            time.sleep(0.002)
        waits.append(time.monotonic() - began)
    print(f"An entry appears in {percentiles(waits)}")
    return pending.match.id


def proofs(wire, size, match_id):
    rng = random.Random(0)

    def pair():
        return sorted(rng.sample(range(1, size), 2))

    paths = {
        "inclusion": lambda: "/v1/ledger/inclusion?index={}&size={}".format(*pair()),
        "consistency": lambda: "/v1/ledger/consistency?from={}&to={}".format(*pair()),
        "a match's proof": lambda: f"/v1/matches/{match_id}/proof",
    }
    for name, path in paths.items():
        print(f"{name}: {percentiles([seconds(wire.get, path()) for _ in range(1000)])}")


if __name__ == "__main__":
    entries = int(*sys.argv[1:] or [1_000_000])
    with ExitStack() as stack:
        service = Bench(stack)
        data = service.service.data
        parts = opened(service.store.url, f"sqlite:///{data / 'archive.sqlite3'}", data)
        fill(service, parts.ledger, entries)
        redis = service.store.redis
        held = sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter("ledger:*"))
        print(f"{entries:,} entries take {held / entries:.1f} bytes of Redis each")
        client = Wire(service.service.port, None)
        proofs(client, entries, appearing(service, client, entries))
