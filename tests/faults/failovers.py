"""The storm on replicated Redis, with failovers among its faults.

python -m tests.faults.failovers sentinel|cluster [FAULTS [SEED]]
"""

import math
import sys
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import redis

from events import times
from events.store.keys import heartbeat_key, partition_of
from events.store.timers import OUTAGE_MS
from games import registry
from tests.faults import replicated
from tests.faults.storm import BRIEF, LONG, OUTAGE_SECONDS, Storm, main, weather
from tests.running import wait_until

DEPLOYMENTS = {"sentinel": replicated.Sentinels, "cluster": replicated.Cluster}
FAILOVERS = [("fail_over", how) for how in ("killed", "hung", "planned", "lagging", "frozen")]
OF_REDIS = [("restart", "primary"), ("restart", "replica"), ("restart", "other")]
OF_REDIS += [("freeze", "replica")]
OF_THE_SERVICE = [(how, part) for how, part in BRIEF + LONG if part != "redis"]
EVERY_KIND = FAILOVERS + OF_REDIS + OF_THE_SERVICE
# For how long a primary goes on taking writes that its replicas do not get.
BEHIND_SECONDS = 1.0


class FailoverStorm(Storm):
    has_failovers = True

    def __init__(self, deployment, kinds, service, seed):
        super().__init__(service, seed)
        self.deployment, self.kinds = deployment, kinds
        self.partition_outages = defaultdict(list)
        self.waits = bool(int(service.env["HUSTINGS_REPLICAS"]))
        # The partitions of the shard that is being broken.
        self.held = []
        # If no replica is waited for: a match in that shard, whose resignation will be lost.
        self.witness = None

    def outages_of(self, match):
        return self.outages + self.partition_outages[partition_of(match)]

    def fail_over(self, how):
        """It counts only once another node is the primary."""
        with self._shard() as (primary, replicas):
            self.witness = None if self.waits else self._replicated_match(primary)
            getattr(self, f"_{how}")(primary, replicas)
        self._resign(self.witness)

    def _killed(self, primary, replicas):
        primary.kill()
        with self._outage():
            _wait_for_promotion(replicas)
        primary.start()

    def _hung(self, primary, replicas):
        """The old primary wakes up with its clients, and does not know that it was replaced."""
        primary.freeze()
        with self._outage():
            _wait_for_promotion(replicas)
        primary.thaw()

    def _planned(self, _primary, replicas):
        asked_at = -math.inf

        def handed_over():
            nonlocal asked_at
            if any(each.is_primary() for each in replicas):
                return True
            # A request can be refused, or come to nothing.
            if time.monotonic() > asked_at + 2:
                asked_at = time.monotonic()
                with suppress(redis.RedisError):
                    self.deployment.hand_over(replicas[0])
            return False

        wait_until(handed_over, "the primary to hand over")

    def _lagging(self, primary, replicas):
        """One replica has lost its link. It takes over, as the others die with the primary."""
        behind, *others = self.rng.sample(replicas, len(replicas))
        behind.client.config_set("masterauth", "wrong")
        behind.client.client_kill_filter(_type="master")
        with self._outage():
            self._run_ahead()
            for node in (primary, *others):
                node.kill()
            behind.client.config_set("masterauth", replicated.PASSWORD)
            _wait_for_promotion([behind])
        for node in (primary, *others):
            node.start()

    def _frozen(self, primary, replicas):
        for node in replicas:
            node.freeze()
        # Or else the writes would wait for them in their sockets.
        primary.client.client_kill_filter(_type="replica")
        with self._outage():
            self._run_ahead()
            primary.kill()
            for node in replicas:
                node.thaw()
            _wait_for_promotion(replicas)
        primary.start()

    def _run_ahead(self):
        """Lets the primary take writes that its replicas do not get."""
        time.sleep(BEHIND_SECONDS)
        self._resign(self.witness)

    def _resign(self, match):
        if match:
            self.crowd.call(0, f"/matches/{match}/resign", {})

    def _replicated_match(self, primary):
        """Returns a new match in the shard that is being broken, once every replica has it."""
        seats = [{"kind": "me"}, {"kind": "bot"}]
        terms = {"game": registry.keys()[0], "seats": seats, "first_seat": 0}
        while True:
            self.crowd.matches.append(match := self.crowd.call(0, "/matches", terms)["id"])
            if partition_of(match) in self.held:
                self.deployment.replicate(primary)
                return match
            self._resign(match)

    def restart(self, role):
        with self._shard() as (primary, replicas):
            nodes = {"primary": [primary], "replica": replicas, "other": self.deployment.others}
            node = self.rng.choice(nodes[role])
            node.kill()
            node.start()

    def freeze(self, _role):
        """A replica is away for longer than any clock, and the primary stays."""
        with self._shard() as (_, replicas):
            replicas[0].freeze()
            with self._outage():
                time.sleep(OUTAGE_SECONDS)
            replicas[0].thaw()

    def cut(self, _):
        for node in self.deployment.nodes:
            for kind in ("pubsub", "normal"):
                with suppress(redis.RedisError):
                    node.client.client_kill_filter(_type=kind)

    @contextmanager
    def _shard(self):
        """Gives a whole shard to break, and waits until it is whole again."""
        shard = self.rng.choice(self.deployment.shards)
        primary, replicas = self.deployment.roles(shard)
        partitions = self.store.partitions
        self.held = [p for p in partitions if self.deployment.holds(primary, heartbeat_key(p))]
        yield primary, replicas
        self.deployment.roles(shard)

    @contextmanager
    def _outage(self):
        """Notes a time in which the broken shard can confirm nothing. Enter it after the fault."""
        began = times.now()
        yield
        if (ended := times.now()) - began > OUTAGE_MS and self.waits:
            for partition in self.held:
                self.partition_outages[partition].append((began, ended))


def _wait_for_promotion(replicas):
    wait_until(lambda: any(each.is_primary() for each in replicas), "a replica to take over")


def weather_on(name, folder, faults, seed=0, kinds=EVERY_KIND, waiting=True):
    """What was lost or broken, and a tally. With `waiting`, every replica is waited for."""
    with replicated.running(DEPLOYMENTS[name], Path(folder) / "redis") as deployment:
        env = deployment.env | {"HUSTINGS_REPLICAS": str(deployment.replicas if waiting else 0)}
        return weather(folder, faults, seed, env, partial(FailoverStorm, deployment, kinds))


if __name__ == "__main__":
    main(partial(weather_on, sys.argv[1]), sys.argv[2:], 250)
