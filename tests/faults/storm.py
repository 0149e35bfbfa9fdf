"""Plays many matches on short clocks, while real processes are killed, paused and cut off.

python -m tests.faults.storm [FAULTS [SEED]]

The seed fixes the faults and the players' choices. How they fall in time is up to the machine.
"""

import random
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import redis

from events import times
from events.store import Store
from projections.store import ProjectionStore
from service.local.own_redis import OwnRedis
from tests.faults.crowd import CLOCK_SECONDS, DAWDLING, Crowd
from tests.faults.invariants import findings
from tests.faults.member import Member
from tests.faults.seekers import SETTINGS, Seeker
from tests.running import PATIENCE, Running, wait_for_health, wait_until

OUTAGE_SECONDS = CLOCK_SECONDS + 1.5
PARTS = ("web", "timeouts", "bots", "dispatcher", "projector", "redis", "supervisor")
BRIEF = [(how, part) for how in ("kill", "pause") for part in PARTS] + [("cut", "connections")]
LONG = [("hold", "web"), ("hold", "redis"), ("hold", "everything")]


class Storm:
    """A fault is a pair: the name of a method here, and the part that it is called with."""

    kinds = BRIEF + LONG
    has_failovers = False

    def __init__(self, service, seed):
        self.service, self.rng = service, random.Random(seed)
        self.store = Store(service.env.get("REDIS_URL") or OwnRedis(service.data).url)
        self.done, self.outages = Counter(), []
        # `weather` sets it.
        self.crowd = None

    def blow(self, faults):
        """Goes through every kind of fault before it repeats one."""
        while self.done.total() < faults:
            kinds = self.rng.sample(self.kinds, len(self.kinds))
            for how, part in kinds[: faults - self.done.total()]:
                self.strike(how, part)
                time.sleep(self.rng.uniform(0.1, 0.7))

    def strike(self, how, part):
        """Makes one fault. If its process has just ended by itself, it finds another."""
        while True:
            with suppress(psutil.NoSuchProcess):
                getattr(self, how)(part)
                self.done[how, part] += 1
                return

    def outages_of(self, _match):
        return self.outages

    def meanwhile(self):
        """What this kind of storm has its players do, beside playing."""

    def own_findings(self):
        """Waits for what this kind of storm has to settle, and returns what else went wrong."""
        return []

    def kill(self, part):
        if part != "supervisor":
            self._one(part).kill()
            return
        self.service.process.kill()
        self.service.process.wait()
        self.service.start()

    def pause(self, part):
        self._stop([self._one(part)], self.rng.uniform(0.1, 1.2))

    def cut(self, _):
        with suppress(redis.RedisError):
            for kind in ("pubsub", "normal"):
                self.store.redis.client_kill_filter(_type=kind)

    def hold(self, part):
        """An outage that is longer than any clock."""
        if part == "everything":
            self.service.kill()
            began = times.now()
            time.sleep(OUTAGE_SECONDS)
            self.outages.append((began, times.now()))
            self.service.start()
        else:
            wait_until(self._serving)
            self.outages.append(self._stop(self.service.parts(part), OUTAGE_SECONDS))

    def _serving(self):
        with suppress(redis.RedisError):
            return len(self.service.parts("web")) == 3 and self.store.redis.ping()

    def _one(self, part):
        if part == "supervisor":
            return psutil.Process(self.service.process.pid)
        return self.rng.choice(wait_until(lambda: self.service.parts(part)))

    def _stop(self, processes, seconds):
        try:
            for process in processes:
                process.send_signal(signal.SIGSTOP)
            began = times.now()
            time.sleep(seconds)
            return began, times.now()
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGCONT)


def weather(folder, faults, seed=0, env=None, make_storm=Storm):
    """Returns what was lost or broken, and a tally of what happened."""
    with Running(folder, {"HUSTINGS_RATE_LIMITS": "off", **SETTINGS, **(env or {})}) as service:
        storm = make_storm(service, seed)
        storm.crowd = crowd = Crowd(service.url, seed, storm.has_failovers)
        seekers, member = [Seeker(crowd) for _ in range(3)], Member(crowd)
        pursuits = [partial(crowd.play, number) for number in range(len(DAWDLING))]
        pursuits += [crowd.end_tables, crowd.watch_ledger, storm.meanwhile, member.run]
        with _beside(crowd, pursuits + [each.run for each in seekers]):
            wait_until(lambda: len(crowd.receipts) > 100, "the crowd to play")
            wait_until(lambda: any(each.matched for each in seekers), "a seek to be matched")
            wait_until(lambda: member.revoked, "a token to be granted and revoked")
            storm.blow(faults)
        wait_for_health(crowd.pair[0])
        found = storm.own_findings() + member.findings()
        wait_until(lambda: not ProjectionStore(storm.store).behind(), "the lists")
        for seeker in seekers:
            found += seeker.findings()
            crowd.arranged |= {match["id"] for match in seeker.matches()}
        in_the_logs, tally = findings(service, storm.store, crowd, storm.outages_of)
        tally += Counter(
            faults=storm.done.total(),
            failovers=sum(n for (how, _), n in storm.done.items() if how == "fail_over"),
            seeks=sum(each.seeks for each in seekers),
            requeued_seeks=sum(each.requeued for each in seekers),
            lapses_undone=sum(each.lapses_undone for each in seekers),
            seek_matches=len(crowd.arranged),
            tokens=len(member.kept) + len(member.revoked),
        )
        return found + crowd.surprises + in_the_logs, tally


@contextmanager
def _beside(crowd, pursuits):
    """Runs each in a thread, until the calm after the block. One that fails is a surprise."""

    def pursue(pursuit):
        try:
            pursuit()
        except Exception:
            crowd.surprises.append(f"a player gave up: {traceback.format_exc()}")

    threads = [threading.Thread(target=pursue, args=[each], daemon=True) for each in pursuits]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        crowd.calm.set()
    deadline = time.monotonic() + 3 * PATIENCE
    for thread, pursuit in zip(threads, pursuits, strict=True):
        thread.join(deadline - time.monotonic())
        if thread.is_alive():
            crowd.surprises.append(f"{pursuit} is stuck")


def main(run, arguments, usual_faults):
    """Runs a storm from the command line, whose arguments are FAULTS and SEED."""
    with tempfile.TemporaryDirectory() as folder:
        found, tally = run(folder, *map(int, arguments or [usual_faults]))
    print(dict(tally), *found or ["Nothing was lost."], sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main(weather, sys.argv[1:], 200)
