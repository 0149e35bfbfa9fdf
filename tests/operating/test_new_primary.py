"""Every part finds the new primary by itself."""

import socket
import threading

import pytest

from events.operations import heartbeat
from events.store import Store
from events.store.keys import heartbeat_key, outages_key
from events.store.redis_store import META
from service.live.wakeups import Wakeups
from tests.faults import replicated
from tests.faults.replicated import PASSWORD
from tests.lossy import pour, serving
from tests.manual import needs
from tests.operating.playing import patient, play_and_resign
from tests.operating.test_replicas import pair
from tests.redises import free_port, self_signed
from tests.running import Running, wait_for_health, wait_until
from tests.service.client import over_the_wire

__all__ = ["pair"]
pytestmark = pytest.mark.thorough


def plays_a_bot_and_lists_the_match(service):
    # Each web process learns of the new primary in its own time.
    ada = patient(over_the_wire(service.url)).sign_up()
    play_and_resign(ada.create("me", "bot"), ada)
    wait_until(lambda: ada.matches(creator=ada.id, status="finished"))
    wait_for_health(ada)


def test_a_planned_failover_behind_a_proxy_that_leaves_old_connections_open(pair, tmp_path):
    behind = [pair.primary]

    def relay(client):
        with socket.create_connection(("127.0.0.1", behind[0].port)) as server:
            threading.Thread(target=pour, args=(client, server), daemon=True).start()
            pour(server, client)

    with (
        serving(relay) as port,
        Running(tmp_path, {"REDIS_URL": f"redis://:{PASSWORD}@127.0.0.1:{port}"}) as service,
    ):
        over_the_wire(service.url).sign_up()
        pair.primary.client.execute_command("FAILOVER")
        wait_until(pair.replica.is_primary)
        behind[0] = pair.replica
        plays_a_bot_and_lists_the_match(service)


def test_commands_and_parts_follow_the_sentinels_though_the_first_is_down(tmp_path):
    with (
        replicated.running(replicated.Sentinels, tmp_path / "redis", replicas=1) as deployment,
        Running(tmp_path, deployment.env) as service,
    ):
        primary, [replica] = deployment.roles(deployment.shards[0])
        for node in (deployment.others[0], primary):
            node.kill()
        wait_until(replica.is_primary)
        plays_a_bot_and_lists_the_match(service)
        for command in (["player", "add", "Ben"], ["rebuild"], ["backup", tmp_path / "backup"]):
            assert service.run(*command).returncode == 0
        assert PASSWORD not in service.log
        assert replicated.SENTINEL_PASSWORD not in service.log


@pytest.fixture
def cluster(tmp_path):
    with replicated.running(replicated.Cluster, tmp_path / "redis") as deployment:
        yield deployment


def test_wake_ups_survive_the_loss_of_each_node_of_a_cluster(cluster):
    store, stop = Store(cluster.env["REDIS_URL"]), threading.Event()
    wakeups = Wakeups(store)
    threading.Thread(target=wakeups.listen, args=[stop], daemon=True).start()
    try:
        with wakeups.watching("news") as flag:
            for number, (primary, replica) in enumerate(cluster.shards):
                news = b"%d" % number
                wait_until(lambda: any(subscribers(node) for node in cluster.nodes))
                primary.kill()
                wait_until(replica.is_primary)

                def heard(news=news, replica=replica):
                    heartbeat.beat(store, range(16))
                    replica.client.publish("news", news)
                    return news in flag.take()

                wait_until(heard)
                if number:  # the node in the URL stays down
                    primary.start()
    finally:
        stop.set()


def subscribers(node):
    return node.process.poll() is None and node.client.pubsub_numsub("news")[0][1]


def test_a_missing_replica_is_an_outage_only_in_the_partitions_of_its_primary(cluster, tmp_path):
    primary, [replica] = cluster.roles(cluster.shards[1])
    held = [p for p in range(16) if cluster.holds(primary, heartbeat_key(p))]
    store = Store(cluster.env["REDIS_URL"])

    def beats():
        return [int(store.redis.get(heartbeat_key(p)) or 0) for p in range(16)]

    with Running(tmp_path, cluster.env | {"HUSTINGS_REPLICAS": "1"}) as service:
        visitor = over_the_wire(service.url)
        wait_for_health(visitor)
        wait_until(lambda: all(beats()))
        replica.kill()
        cause = f"too few replicas keeping up: {', '.join(map(str, held))}."
        wait_for_health(visitor, cause)
        since = store.clock.now()
        wait_until(lambda: [p for p, at in enumerate(beats()) if at < since + 4000] == held)
        assert all(beats()[p] < since for p in held)
        replica.start()
        wait_until(lambda: all(store.redis.zcount(outages_key(p), since, "+inf") for p in held))


@needs("openssl")
def test_sentinel_over_tls(tmp_path):
    key, certificate = self_signed(tmp_path)
    tls = f"""
        tls-cert-file {certificate}
        tls-ca-cert-file {certificate}
        tls-key-file {key}
        tls-auth-clients no
        tls-replication yes
        tls-port"""
    data_port, port = free_port(), free_port()
    primary = replicated.Node(tmp_path / "primary", f"{tls} {data_port}", password=None)
    config = f"{tls} {port}\nsentinel monitor main 127.0.0.1 {data_port} 1"
    sentinel = replicated.Node(tmp_path / "sentinel", config, "--sentinel", password=None)
    try:
        primary.start()
        sentinel.start()
        store = Store(f"rediss+sentinel://127.0.0.1:{port}/main?ssl_ca_certs={certificate}")
        store.check()
        assert primary.client.exists(META)
    finally:
        primary.kill()
        sentinel.kill()
