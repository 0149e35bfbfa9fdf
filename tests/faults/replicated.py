"""Replicated Redis on loopback, under Sentinel or as a cluster, whose nodes can be broken."""

import signal
import subprocess
from contextlib import contextmanager, suppress

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.local import redis_program
from tests.redises import answers, free_port
from tests.running import wait_until

PASSWORD, SENTINEL_PASSWORD, NAME = "sesame", "barley", "hustings"
# How long a primary may be silent before it is replaced.
DOWN_AFTER_MS = 1500
DATA = f"""
requirepass {PASSWORD}
masterauth {PASSWORD}
appendonly yes
appendfsync always
save ""
repl-diskless-sync-delay 0
"""


class Node:
    """A process with a configuration file, which it rewrites and is started from again."""

    def __init__(self, folder, config, *flags, password=PASSWORD):
        self.folder, self.flags, self.port = folder, flags, free_port()
        folder.mkdir(parents=True)
        (folder / "conf").write_text(f"bind 127.0.0.1\nport {self.port}\nlogfile log\n{config}\n")
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=password,
            protocol=2,
            socket_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
        self.process = None

    def start(self):
        words = [redis_program.find(), self.folder / "conf", *self.flags]
        self.process = subprocess.Popen(words, cwd=self.folder)
        wait_until(lambda: answers(self.client), f"the Redis in {self.folder}")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def replication(self):
        with suppress(redis.RedisError):
            return self.client.info("replication")
        return {}

    def is_primary(self):
        return self.replication().get("role") == "master"


class Replicated:
    """`shards` are lists of nodes with the same data. `others` hold nothing that matters."""

    def __init__(self, folder):
        self.folder, self.shards, self.others, self.env = folder, [], [], {}

    @property
    def nodes(self):
        return [node for shard in self.shards for node in shard]

    @property
    def replicas(self):
        return len(self.shards[0]) - 1

    def roles(self, shard):
        """Waits until one node leads and all the rest follow it. Returns it and them."""

        def settled():
            states = {node: node.replication() for node in shard}
            leaders = [node for node in shard if states[node].get("role") == "master"]
            if len(leaders) != 1:
                return None
            rest = [node for node in shard if node not in leaders]
            links = [states[leaders[0]].get(f"slave{n}", {}) for n in range(len(rest))]
            following = all(link.get("state") == "online" for link in links) and all(
                states[node].get("master_link_status") == "up" for node in rest
            )
            with suppress(redis.RedisError):
                return following and self.agrees(leaders[0], rest) and (leaders[0], rest)

        return wait_until(settled, "one primary with all its replicas")

    def replicate(self, primary):
        """Waits until every replica has all that the primary has now."""
        written = primary.replication()["master_repl_offset"]

        def offsets():
            state = primary.replication()
            return [state.get(f"slave{n}", {}).get("offset", 0) for n in range(self.replicas)]

        wait_until(lambda: min(offsets()) >= written, "the replicas to catch up")


class Sentinels(Replicated):
    """A primary, its replicas and three Sentinels."""

    def start(self, replicas=2):
        first = Node(self.folder / "node0", DATA)
        following = f"{DATA}replicaof 127.0.0.1 {first.port}"
        rest = [Node(self.folder / f"node{n + 1}", following) for n in range(replicas)]
        self.shards = [[first, *rest]]
        for node in self.nodes:
            node.start()
        wait_until(lambda: first.replication().get("connected_slaves") == replicas)
        config = f"""
            requirepass {SENTINEL_PASSWORD}
            sentinel monitor {NAME} 127.0.0.1 {first.port} 2
            sentinel auth-pass {NAME} {PASSWORD}
            sentinel down-after-milliseconds {NAME} {DOWN_AFTER_MS}
            sentinel failover-timeout {NAME} 4000
        """
        for n in range(3):
            place = self.folder / f"sentinel{n}"
            self.others.append(Node(place, config, "--sentinel", password=SENTINEL_PASSWORD))
            self.others[-1].start()
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.others)
        query = f"sentinel_password={SENTINEL_PASSWORD}"
        self.env = {"REDIS_URL": f"redis+sentinel://:{PASSWORD}@{hosts}/{NAME}/1?{query}"}

    def agrees(self, primary, replicas):
        def knows(sentinel):
            state, listed = sentinel.sentinel_master(NAME), sentinel.sentinel_slaves(NAME)
            return (
                (state["port"], state["flags"]) == (primary.port, "master")
                and state["num-other-sentinels"] == 2
                and [each["flags"] for each in listed] == ["slave"] * len(replicas)
            )

        return all(knows(each.client) for each in self.others)

    def hand_over(self, _replica):
        self.others[0].client.execute_command("SENTINEL", "FAILOVER", NAME)

    def holds(self, _primary, _key):
        return True


class Cluster(Replicated):
    """Three primaries with a replica each, and a single Redis for the queues."""

    def start(self):
        buses = [free_port() for _ in range(6)]
        config = f"""{DATA}
            cluster-enabled yes
            cluster-node-timeout {DOWN_AFTER_MS}
            cluster-require-full-coverage no
            cluster-replica-validity-factor 0
            cluster-allow-replica-migration no
        """
        nodes = [Node(self.folder / f"node{bus}", f"{config}cluster-port {bus}") for bus in buses]
        self.shards = [nodes[n : n + 2] for n in (0, 2, 4)]
        self.others = [Node(self.folder / "queues", f'requirepass {PASSWORD}\nsave ""')]
        for node in self.nodes + self.others:
            node.start()
        for n, (primary, _) in enumerate(self.shards):
            _cluster(primary, "ADDSLOTSRANGE", 16384 * n // 3, 16384 * (n + 1) // 3 - 1)
            _cluster(primary, "SET-CONFIG-EPOCH", n + 1)
        for node in nodes[1:]:
            _cluster(node, "MEET", "127.0.0.1", nodes[0].port, buses[0])
        for primary, replica in self.shards:
            name = _cluster(primary, "MYID")
            wait_until(lambda name=name, replica=replica: name in _cluster(replica, "NODES"))
            _cluster(replica, "REPLICATE", name)
        self.env = {
            "REDIS_URL": f"redis://:{PASSWORD}@127.0.0.1:{nodes[0].port}",
            "HUSTINGS_QUEUE_URL": f"redis://:{PASSWORD}@127.0.0.1:{self.others[0].port}",
        }

    def agrees(self, primary, replicas):
        follows = b"slave " + _cluster(primary, "MYID")
        tables = [_cluster(node, "NODES") for node in self.nodes]
        return all(
            table.count(follows) == len(replicas) and b"fail" not in table for table in tables
        ) and all(b"state:ok" in _cluster(node, "INFO") for node in self.nodes)

    def hand_over(self, replica):
        _cluster(replica, "FAILOVER")

    def holds(self, primary, key):
        try:
            primary.client.exists(key)
        except redis.ResponseError:
            return False
        return True


def _cluster(node, *words):
    return node.client.execute_command("CLUSTER", *words)


@contextmanager
def running(kind, folder, **options):
    """Starts `Sentinels` or a `Cluster`, and gives it once every replica follows its primary."""
    deployment = kind(folder)
    try:
        deployment.start(**options)
        for shard in deployment.shards:
            deployment.roles(shard)
        yield deployment
    finally:
        for node in deployment.nodes + deployment.others:
            node.kill()
