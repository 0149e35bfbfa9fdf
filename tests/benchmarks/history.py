"""Verifying, a cold view at any `seq`, and rebuilding.

python -m tests.benchmarks.history [MATCHES]
"""

import gzip
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

from events import times
from events.match import play
from events.store import Store
from events.store.referee import Referee
from games import registry
from projections import rebuild, views
from service.local.own_redis import OwnRedis
from tests.exports import played, verified
from tests.matches import append, in_memory
from tests.recorded.record import FOLDER, RECORDINGS


@contextmanager
def empty_store():
    with (
        tempfile.TemporaryDirectory() as folder,
        OwnRedis(Path(folder), durable=False).running() as url,
    ):
        yield Store(url)


def seconds(task, *arguments):
    began = time.perf_counter()
    task(*arguments)
    return time.perf_counter() - began


def add_finished(store, count):
    """Short matches, which one seat has resigned."""
    referee, games = Referee(store), registry.newest()
    for number in range(count):
        game = games[number % len(games)]
        pending = in_memory(game=game, at=times.now(), match_id=store.new_match_id())
        play.resign(pending, 0)
        assert append(referee, pending) == "appended"


def verifying():
    for game in registry.newest():
        names = [name for name, (of, _) in RECORDINGS.items() if of is game]
        files = [gzip.decompress((FOLDER / name).read_bytes()) for name in names]
        events = sum(verified(file).events for file in files)
        took = sorted(sum(seconds(verified, file) for file in files) for _ in range(5))[2]
        print(f"{game.key}: {events / took:,.0f} events verified a second")


def cold_views():
    with empty_store() as store:
        for game in registry.newest():
            pending = max((played(game, v) for v in game.variants), key=lambda d: d.match.seq)
            match = pending.match
            append(Referee(store), pending)

            def look(match=match):
                """As a route does: the head for permission, and then the position."""
                referee = Referee(store)
                referee.load(match.id)
                views.view(referee.replay(match.id, match.seq - 3), 0)

            took = sorted(seconds(look) for _ in range(9))[4]
            print(f"{game.key}: cold view of {match.seq} events, {took * 1000:.0f} ms")


def rebuilding(matches):
    rebuild.GENERATION_SECONDS = 0
    for count in (matches, 10 * matches):
        with empty_store() as store:
            add_finished(store, count)
            took = seconds(rebuild.rebuild, store)
            tracemalloc.start()
            rebuild.rebuild(store)
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print(f"{count:,} matches rebuild in {took:.1f} s, with a peak of {peak:.1f} MB")


if __name__ == "__main__":
    verifying()
    cold_views()
    rebuilding(int(*sys.argv[1:] or [2000]))
