"""The storm on replicated Redis, with failovers among its faults.

python -m tests.faults.failovers sentinel|cluster [FAULTS [SEED]]
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import redis

from events import times
from events.store.keys import heartbeat_key, partition_of
from events.store.timers import OUTAGE_MS
from tests.faults import replicated
from tests.faults.storm import BRIEF, LONG, OUTAGE_SECONDS, Storm, weather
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

    def outages_of(self, match):
        return self.outages + self.partition_outages[partition_of(match)]

    def fail_over(self, how):
        """It counts only once another node is the primary."""
        with self._shard() as (primary, replicas):
            getattr(self, f"_{how}")(primary, replicas)

    def _killed(self, primary, replicas):
        with self._outage(primary):
            primary.kill()
            _wait_for_promotion(replicas)
        primary.start()

    def _hung(self, primary, replicas):
        """The old primary wakes up with its clients, and does not know that it was replaced."""
        with self._outage(primary):
            primary.freeze()
            _wait_for_promotion(replicas)
        primary.thaw()

    def _planned(self, _primary, replicas):
        def handed_over():
            with suppress(redis.RedisError):
                self.deployment.hand_over(replicas[0])
            time.sleep(2)
            return any(each.is_primary() for each in replicas)

        wait_until(handed_over)

    def _lagging(self, primary, replicas):
        """One replica has lost its link. It takes over, as the others die with the primary."""
        behind, *others = self.rng.sample(replicas, len(replicas))
        with self._outage(primary):
            behind.client.config_set("masterauth", "wrong")
            behind.client.client_kill_filter(_type="master")
            time.sleep(BEHIND_SECONDS)
            for node in (primary, *others):
                node.kill()
            behind.client.config_set("masterauth", replicated.PASSWORD)
            _wait_for_promotion([behind])
        for node in (primary, *others):
            node.start()

    def _frozen(self, primary, replicas):
        with self._outage(primary):
            for node in replicas:
                node.freeze()
            # Or else the writes would wait for them in their sockets.
            primary.client.client_kill_filter(_type="replica")
            time.sleep(BEHIND_SECONDS)
            primary.kill()
            for node in replicas:
                node.thaw()
            _wait_for_promotion(replicas)
        primary.start()

    def restart(self, role):
        with self._shard() as (primary, replicas):
            nodes = {"primary": [primary], "replica": replicas, "other": self.deployment.others}
            node = self.rng.choice(nodes[role])
            node.kill()
            node.start()

    def freeze(self, _):
        """A replica is away for longer than any clock, and the primary stays."""
        with self._shard() as (primary, replicas):
            with self._outage(primary):
                replicas[0].freeze()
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
        yield self.deployment.roles(shard)
        self.deployment.roles(shard)

    @contextmanager
    def _outage(self, primary):
        """Notes a time in which a primary's partitions can confirm nothing."""
        held = [p for p in range(16) if self.deployment.holds(primary, heartbeat_key(p))]
        # The fault itself takes a moment to make.
        began = times.now() + 200
        yield
        if (ended := times.now()) - began > OUTAGE_MS and int(
            self.service.env["HUSTINGS_REPLICAS"]
        ):
            for partition in held:
                self.partition_outages[partition].append((began, ended))


def _wait_for_promotion(replicas):
    wait_until(lambda: any(each.is_primary() for each in replicas), "a replica to take over")


def weather_on(name, folder, faults, seed=0, kinds=EVERY_KIND, waiting=True):
    """What was lost or broken, and a tally. With `waiting`, every replica is waited for."""
    with replicated.running(DEPLOYMENTS[name], Path(folder) / "redis") as deployment:
        env = deployment.env | {"HUSTINGS_REPLICAS": str(deployment.replicas if waiting else 0)}
        return weather(folder, faults, seed, env, partial(FailoverStorm, deployment, kinds))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        wrong, counts = weather_on(sys.argv[1], place, *map(int, sys.argv[2:] or [250]))
    print(dict(counts), *wrong or ["Nothing was lost."], sep="\n")
    sys.exit(bool(wrong))
