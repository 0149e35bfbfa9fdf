import pytest

from events.operations import heartbeat, liveness, migration
from events.store import Store, StoreError
from events.store.redis_store import META, STORE_FORMAT
from events.store.timers import OUTAGE_MS
from tests.running import wait_until


@pytest.fixture
def old(redis_url, clock, monkeypatch):
    monkeypatch.setattr(migration, "PATIENCE_SECONDS", 0)
    store = Store(redis_url, clock=clock)
    store.redis.hset(META, "format", 1)
    return store


def format_of(store):
    return int(store.redis.hget(META, "format"))


def test_the_upgrade_waits_for_the_old_web_servers_to_stop(old, clock):
    heartbeat.beat(old, old.partitions)
    with pytest.raises(StoreError, match=r"earlier release is still running .*\(serve\)"):
        migration.upgrade(old)
    assert format_of(old) == 1

    clock.ms += OUTAGE_MS + 1
    migration.upgrade(old)
    assert format_of(old) == STORE_FORMAT


@pytest.mark.parametrize("part", liveness.PARTS)
def test_the_upgrade_is_refused_while_an_old_worker_reports_itself(old, part):
    with liveness.present(old, part):
        wait_until(lambda: part not in liveness.absent(old))
        with pytest.raises(StoreError, match=rf"\({part}\)"):
            migration.upgrade(old)


def test_a_store_that_is_up_to_date_does_not_mind_who_is_running(old):
    migration.upgrade(old)
    heartbeat.beat(old, old.partitions)
    migration.upgrade(old)
    assert format_of(old) == STORE_FORMAT
