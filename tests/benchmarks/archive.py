"""What archived matches cost, in a store of 10,000 and one of 100,000, on both kinds of archive.

python -m tests.benchmarks.archive [sqlite] [postgresql] [SMALL LARGE]
"""

import random
import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import mean, median

import psutil

from events import times
from events.event import canonical
from events.match import play, seating
from events.match.pending_events import PendingEvents
from events.match.state import Match
from events.proof.ledger_entry import entry_for
from events.store.archive.whole_stream import WholeStream
from events.store.ledger.ledger import SEGMENT
from events.store.referee import Referee
from projections.history import archived_lists
from projections.projector import projection
from projections.reader import Reader
from tests import postgresql
from tests.archive.past import opened, select
from tests.benchmarks.bench import GAMES, TURNS, Bench, compare
from tests.benchmarks.history import seconds
from tests.exports import played
from tests.matches import agreed, append, seat_the_invited
from tests.running import wait_until

CUP = "0" * 26
FULL_MATCHES, THROUGH_REDIS = 100, 2000


class Archived(Bench):
    """A whole service whose archive has so many short matches, among a hundred players."""

    def __init__(self, stack, url, count):
        # The workers must leave every match to the benchmark, though some are dated long ago.
        super().__init__(stack, HUSTINGS_ARCHIVE_URL=url, HUSTINGS_ARCHIVE_AFTER=str(10**9))
        self.parts = opened(self.store.url, url, self.service.data)
        self.ids = [each.id for each in self.pair] + [f"{n:020x}" for n in range(98)]
        self._rng = random.Random(0)
        # Most are written straight to the archive, which is far quicker. The last go the usual way.
        for _ in range((count - THROUGH_REDIS) // SEGMENT):
            self._load_segment()
        before = self.memory()
        with self.in_haste():
            for number in range(THROUGH_REDIS + (count - THROUGH_REDIS) % SEGMENT):
                assert append(self.referee, self._short_match(number)) == "appended"
        self.archive()
        self.bytes_added, self.bytes_in_all = self.memory() - before, self.memory()

    def memory(self):
        """What Redis's keys take, without its clients' buffers, or notifications, which expire."""
        redis = self.store.redis
        keys = (key for key in redis.scan_iter(count=1000) if not key.startswith(b"notification"))
        return sum(redis.memory_usage(key, samples=0) or 0 for key in keys)

    def archive(self):
        self.settle()
        self.parts.archiver.archive_all()

    def settle(self):
        super().settle()
        for subscriber in self.parts.subscribers:
            for partition in self.store.partitions:
                wait_until(lambda s=subscriber, p=partition: not s._outbox.unread([p]))

    def _short_match(self, number):
        pair = self.ids[:2] if number % 20 == 0 else self._rng.sample(self.ids, 2)
        extra = {"tags": ["league"], "rated": True, "tournament": CUP} if number % 4 == 0 else {}
        terms = agreed(*pair, game=GAMES[number % 3], **extra)
        pending = PendingEvents(Match(self.store.new_match_id(), terms), times.now())
        seating.convene(pending)
        if number % 40 == 20:
            seating.expire(pending)
        else:
            seat_the_invited(pending)
            play.resign(pending, 0)
        return pending

    def _load_segment(self):
        store, ledger = self.parts.store, self.parts.ledger
        made, size = [self._short_match(number) for number in range(SEGMENT)], ledger.head().size
        logs = [WholeStream(p.match.id, list(map(canonical, p.events)), {}, {}) for p in made]
        store.archive.put("match", logs)
        archived_lists(store).put([projection(each.match) for each in made])
        ledger.append([entry_for(each.match, n) for n, each in enumerate(made, size)], {})
        ledger.archive_full_segments()


def size_on_disk(parts):
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    tables = "FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'"
    other = f"SELECT sum(pg_total_relation_size(oid)) {tables}"
    return select(parts, sqlite if parts.store.archive_url.startswith("sqlite") else other)[0][0]


def cpu_of(bench, database):
    """The CPU seconds of this process, Redis and the database."""
    others = bench.service.parts("redis")
    if database:
        others += psutil.Process(database.process.pid).children()
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in others)


def full_matches(bench, database, name):
    """Whole two-seat matches: their size, the speed of archiving them, and a cold view."""
    sizes, costs, views_ms = [], [], []
    for game in GAMES:
        matches = [played(game, game.variants[0], f"{name} {n}") for n in range(FULL_MATCHES)]
        for pending in matches:
            append(bench.referee, pending)
        bench.settle()
        size, cpu = size_on_disk(bench.parts), cpu_of(bench, database)
        assert bench.parts.archiver.archive_all().moved == FULL_MATCHES
        costs.append((cpu_of(bench, database) - cpu) / FULL_MATCHES)
        sizes.append(float(size_on_disk(bench.parts) - size) / FULL_MATCHES / 1000)

        def look(match):
            parts = bench.parts
            reader = Reader(Referee(parts.store), parts.projections, parts.side_streams, bool)
            reader.view(match.id, None, 0, match.seq - 3)

        views_ms.append(1000 * median(seconds(look, each.match) for each in matches))
    by_game = ", ".join(f"{size:.0f}" for size in sizes)
    print(
        f"  {mean(sizes):.0f} KB a match ({by_game}); {1 / mean(costs):.0f} archived a CPU second"
    )
    print("  a cold view: " + ", ".join(f"{ms:.0f}" for ms in views_ms) + " ms", flush=True)


def reads(benches):
    def getting(path):
        def run(bench):
            def script(wire):
                wire.token = None
                while True:
                    wire.send("GET", path.format(*bench.ids))
                    yield True

            return bench.drive(script, TURNS // 5)

        return (lambda b=b: run(b) for b in benches)

    filters = ["", "game=cubicles", "status=cancelled", "player={0}", "player={0}&opponent={1}"]
    filters += ["invited={1}", "tag=league", "rated=true", f"tournament={CUP}"]
    filters += ["player={0}&tag=none", f"finished_before={times.stamp(times.now())}"]
    for query in filters:
        compare(f"  the list ?{query}", *getting(f"/v1/matches?limit=20&{query}"))
    compare("  a record", *getting("/v1/players/{0}"))
    compare("  a turn", *(lambda b=b: b.turns(b.players(GAMES[0])) for b in benches))


def steady_play(stack, url):
    """Redis's memory while whole matches keep ending, and the workers archive them."""
    bench = Bench(stack, HUSTINGS_ARCHIVE_URL=url, HUSTINGS_ARCHIVE_AFTER="5")
    used = []
    for number in range(600):
        game, due = GAMES[number % 3], time.monotonic() + 0.1
        append(bench.referee, played(game, game.variants[0], str(number)))
        time.sleep(max(0, due - time.monotonic()))
        used.append(bench.store.redis.info("memory")["used_memory"] / 1e6)
    fifths = ", ".join(f"{mean(used[n : n + 120]):.1f}" for n in range(0, 600, 120))
    print(f"  Redis over 600 matches, by fifths: {fifths} MB", flush=True)


def measure(kind, small, large):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = kind == "postgresql" and stack.enter_context(postgresql.running(durable=True))

        def url(name):
            return database.new_database() if database else f"sqlite:///{folder}/{name}"

        print(f"{kind}:")
        with ExitStack() as own:
            steady_play(own, url("steady"))
        benches = [Archived(stack, url(str(count)), count) for count in (large, small)]
        for bench, count in zip(benches, (large, small), strict=True):
            each, added = bench.bytes_in_all / count, bench.bytes_added / THROUGH_REDIS
            print(f" {count:,} matches: {each:.1f} bytes of Redis each; the last added {added:.1f}")
            full_matches(bench, database, str(count))
        print(f" {large:,} against {small:,}:")
        reads(benches)


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[1:] if word.isdecimal()] or [10_000, 100_000]
    for each in [word for word in sys.argv[1:] if word.isalpha()] or ["sqlite", "postgresql"]:
        measure(each, *counts)
