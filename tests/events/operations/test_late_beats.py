"""A heartbeat that Redis is slow to take must not hide that time."""

from events.operations import heartbeat
from events.store import Store
from events.store.keys import outages_key
from events.store.primary import FollowsPrimary
from events.store.timers import OUTAGE_MS
from tests.clock import ManualClock


def test_a_beat_that_waits_in_a_frozen_redis_does_not_split_the_outage(redis_url, monkeypatch):
    store, read, most_of_one = Store(redis_url), FollowsPrimary.read_response, OUTAGE_MS - 500
    store.clock = clock = ManualClock()
    began = clock.ms
    heartbeat.beat(store, [0])

    def after_the_freeze(*args, **options):
        clock.ms = began + 2 * most_of_one
        return read(*args, **options)

    clock.ms += most_of_one
    monkeypatch.setattr(FollowsPrimary, "read_response", after_the_freeze)
    heartbeat.beat(store, [0])
    heartbeat.beat(store, [0])
    assert store.redis.zrange(outages_key(0), 0, -1) == [b"%d:%d" % (began, clock.ms)]
