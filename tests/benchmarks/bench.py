"""A whole service to measure, and the comparing of two."""

import subprocess
import tempfile
import time
from contextlib import contextmanager
from statistics import median

from events import times
from events.store import Store
from events.store.outbox import Outbox
from events.store.referee import Referee
from games import registry
from projections.store import ProjectionStore
from service.local.own_redis import OwnRedis
from service.settings import Settings
from service.wiring import Hustings
from tests.benchmarks.load import AT_ONCE, Players, drive
from tests.matches import SEED, append, first_decision, in_memory
from tests.running import Running, wait_until
from tests.service.client import over_the_wire

TURNS, ROUNDS = 1500, 7
GAMES = registry.newest()
RELEASE_1 = "3aca39c1a386df3a78527181ee47806923a5c3a4"


class Bench:
    """A whole service, with `appendfsync always`."""

    def __init__(self, stack, **settings):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"HUSTINGS_RATE_LIMITS": "off", **settings}
        self.service = stack.enter_context(Running(folder, settings))
        self.store = Store(OwnRedis(self.service.data).url)
        self.pair, self.referee = self.sign_up_pair(), Referee(self.store)

    def sign_up_pair(self):
        wire = over_the_wire(self.service.url)
        return [wire.sign_up(), wire.sign_up()]

    def plant(self, game, pair=None, opening=None):
        """A match that has been dealt. One with an `opening` has a fixed seed, and that played."""
        seats, match_id = [each.id for each in pair or self.pair], self.store.new_match_id()
        seed = SEED if opening else None
        pending = in_memory(*seats, game=game, at=times.now(), match_id=match_id, seed=seed)
        if opening:
            opening(pending)
        assert append(self.referee, pending) == "appended"
        return match_id, first_decision(pending.match).ask.seat

    def players(self, game, opening=None):
        return Players(self.pair, lambda: self.plant(game, opening=opening))

    def drive(self, script, turns=TURNS, warm=None):
        return drive(self.service.port, self.service.processes(), script, turns, warm)

    def turns(self, players, matches=2 * AT_ONCE + 40):
        players.restock(matches)
        self.settle()
        return self.drive(players.script)

    def settle(self):
        while ProjectionStore(self.store).behind():
            time.sleep(0.2)

    def await_subscribers(self):
        """Waits until each has read all of the outbox."""
        names = [each.retries.consumer for each in Hustings(Settings()).subscribers]
        while any(Outbox(self.store, name).unread(self.store.partitions) for name in names):
            time.sleep(1)

    @contextmanager
    def in_haste(self):
        """For filling the store, which is not measured."""
        self.store.redis.config_set("appendfsync", "no")
        yield
        self.settle()
        self.store.redis.config_set("appendfsync", "always")
        wait_until(lambda: not self.store.redis.info("persistence")["aof_rewrite_in_progress"])


def release_1(stack, **settings):
    """Release 1 is taken from git, and runs on this checkout's packages."""
    source = stack.enter_context(tempfile.TemporaryDirectory())
    packed = subprocess.run(["git", "archive", RELEASE_1], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", source], input=packed, check=True)
    bench = Bench(stack, PYTHONPATH=source, **settings)
    assert bench.store.redis.hget("store", "format") == b"1", "that is not release 1"
    return bench


def compare(title, *contenders):
    """Medians of interleaved runs, after one round to warm up. Returns each one's runs."""
    runs = list(zip(*[[each() for each in contenders] for _ in range(ROUNDS + 1)][1:], strict=True))
    one, other = (median(run.cpu_ms for run in each) for each in runs)
    print(
        f"{title}: {one:.2f} ms of CPU against {other:.2f}, or {one / other:.2f} times", flush=True
    )
    return runs
