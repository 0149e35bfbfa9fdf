"""The cache of tokens and names, as two processes see it."""

import pytest
import redis

from events.store import Store
from service.accounts.shared_cache import SharedCache
from service.accounts.tokens import Tokens


@pytest.fixture
def store(redis_url, short_waits):
    return Store(redis_url)


def cache(store, kept_seconds=3600, may_be_stale=False):
    made = SharedCache(store, "proj:tried", kept_seconds, may_be_stale=may_be_stale)
    made.entries()["kept"] = 1
    return made


def test_entries_stay_until_any_process_drops_them(store):
    one, other = cache(store), cache(store)
    assert one.entries() == other.entries() == {"kept": 1}
    other.drop_everywhere()
    # The other has made the key again by the time that the first looks.
    assert other.entries() == one.entries() == {}


def test_entries_expire_though_nobody_drops_them(store):
    assert cache(store, kept_seconds=0).entries() == {}


def test_a_value_read_before_a_change_is_not_kept(store):
    one, other = cache(store), cache(store)
    filling = one.entries()
    other.drop_everywhere()
    one.entries()
    filling["old"] = 1
    assert one.entries() == {}


@pytest.mark.parametrize("may_be_stale", [True, False])
def test_only_a_cache_that_may_be_stale_outlasts_an_unreadable_key(store, may_be_stale):
    made = cache(store, may_be_stale=may_be_stale)
    store.redis.delete("proj:tried")
    store.redis.rpush("proj:tried", "of another type")
    for _ in range(2):
        assert bool(made.entries()) == may_be_stale
        made.entries()["kept"] = 1


def test_a_token_is_revoked_in_every_process_while_redis_is_full(store):
    here, there = Tokens(store), Tokens(store)
    issued = here.issue("a" * 20, "phone")
    assert there.caller(issued["token"])
    store.redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(redis.OutOfMemoryError):
            store.redis.set("anything", 1)
        assert here.revoke("a" * 20, issued["id"]) == 1
        assert there.caller(issued["token"]) is None
    finally:
        store.redis.config_set("maxmemory", 0)
