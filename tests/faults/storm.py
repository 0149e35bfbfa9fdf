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
from collections import Counter
from contextlib import suppress

import psutil
import redis

from events import times
from events.store import Store
from projections.store import ProjectionStore
from service.local.own_redis import OwnRedis
from tests.faults.crowd import CLOCK_SECONDS, DAWDLING, Crowd
from tests.faults.invariants import findings
from tests.faults.seekers import SETTINGS, Seeker
from tests.running import Running, wait_for_health, wait_until

OUTAGE_SECONDS = CLOCK_SECONDS + 1.5
PARTS = ("web", "timeouts", "bots", "dispatcher", "projector", "redis", "supervisor")
BRIEF = [(how, part) for how in ("kill", "pause") for part in PARTS] + [("cut", "connections")]
LONG = [("hold", "web"), ("hold", "redis"), ("hold", "everything")]


class Storm:
    kinds = BRIEF + LONG
    has_failovers = False

    def __init__(self, service, seed):
        self.service, self.rng = service, random.Random(seed)
        self.store = Store(service.env.get("REDIS_URL") or OwnRedis(service.data).url)
        self.done, self.outages = Counter(), []

    def blow(self, faults):
        """Goes through every kind of fault before it repeats one."""
        while self.done.total() < faults:
            kinds = self.rng.sample(self.kinds, len(self.kinds))
            for how, part in kinds[: faults - self.done.total()]:
                with suppress(psutil.NoSuchProcess):
                    getattr(self, how)(part)
                    self.done[how, part] += 1
                time.sleep(self.rng.uniform(0.1, 0.7))

    def outages_of(self, _match):
        return self.outages

    def meanwhile(self, crowd):
        """What this kind of storm has its players do, beside playing."""

    def own_findings(self, crowd):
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
    """What was lost or broken, and a tally of what happened."""
    with Running(folder, {"HUSTINGS_RATE_LIMITS": "off", **SETTINGS, **(env or {})}) as service:
        storm = make_storm(service, seed)
        crowd = Crowd(service.url, seed, storm.has_failovers)
        seekers = [Seeker(crowd) for _ in range(3)]
        players = [
            threading.Thread(target=crowd.play, args=[n], daemon=True) for n in range(len(DAWDLING))
        ]
        players += [
            threading.Thread(target=each, daemon=True)
            for each in (crowd.end_tables, crowd.watch_ledger, *(each.run for each in seekers))
        ]
        players.append(threading.Thread(target=storm.meanwhile, args=[crowd], daemon=True))
        for player in players:
            player.start()
        wait_until(lambda: len(crowd.receipts) > 100 and any(each.matched for each in seekers))
        storm.blow(faults)
        crowd.calm.set()
        for player in players:
            player.join(180)
        stuck = [f"player {n} is stuck" for n, player in enumerate(players) if player.is_alive()]
        wait_for_health(crowd.pair[0])
        stuck += storm.own_findings(crowd)
        wait_until(lambda: not ProjectionStore(storm.store).behind())
        for seeker in seekers:
            stuck += seeker.findings()
            crowd.arranged |= {match["id"] for match in seeker.matches()}
        found, tally = findings(service, storm.store, crowd, storm.outages_of)
        failovers = sum(count for (how, _), count in storm.done.items() if how == "fail_over")
        tally += Counter(faults=storm.done.total(), failovers=failovers)
        tally += Counter(seek_matches=len(crowd.arranged))
        for seeker in seekers:
            tally += Counter(seeks=seeker.seeks, requeued_seeks=seeker.requeued)
        return stuck + crowd.surprises + found, tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        wrong, counts = weather(place, *map(int, sys.argv[1:] or [200]))
    print(dict(counts), *wrong or ["Nothing was lost."], sep="\n")
    sys.exit(bool(wrong))
