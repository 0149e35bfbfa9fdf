"""Matches are still created while one node of a cluster is down."""

import psutil
import pytest

from events.operations import heartbeat
from events.store.event_store import MATCHES
from service.app import create_app
from service.settings import Settings
from service.wiring import Hustings
from tests.redises import cluster
from tests.running import wait_until
from tests.service.client import in_process

pytestmark = pytest.mark.thorough


def test_new_matches_go_to_the_nodes_that_are_up(tmp_path, redis_url, request):
    with cluster(tmp_path) as (url, nodes):
        for node in nodes:
            node.config_set("cluster-require-full-coverage", "no")
        hustings = Hustings(Settings(redis_url=url, queue_url=redis_url, data=tmp_path))
        request.addfinalizer(hustings.close)
        store, ada = hustings.store, in_process(create_app(hustings)).sign_up()
        ada.create("me", "open")
        needed = {
            store.redis.get_node_from_key(key).port for key in hustings.tokens.keys_of(ada.id)
        }
        down = next(node for node in nodes if node.get_connection_kwargs()["port"] not in needed)
        lost = [
            partition
            for partition in store.partitions
            if store.redis.get_node_from_key(MATCHES.feed_key(partition)).port
            == down.get_connection_kwargs()["port"]
        ]

        psutil.Process(down.info()["process_id"]).kill()
        wait_until(lambda: heartbeat.failing_partitions(store) == lost)

        assert lost
        for _ in range(20):
            assert ada.move(ada.create("me", "bot", first_seat=0))["seq"]
