"""A backup misses nothing, and whatever it holds is restored, in bounded memory."""

import tracemalloc
from contextlib import ExitStack

import pytest
from structlog.testing import capture_logs

from events.operations import backup, backup_file, restore
from events.store import Store, StoreError
from events.store.connections import connect
from events.store.event_store import MATCHES
from events.store.referee import Referee
from tests.matches import logged, long_match, started
from tests.redises import answers, cluster, free_port, move_slot, redis_with
from tests.running import wait_until


def ignore(_):
    pass


def round_trip(store, keyring, folder):
    backup.back_up(store, keyring, folder / "backup", ignore)
    store.redis.flushall()
    restore.examine(folder / "backup")
    return restore.restore(store, folder / "keys", folder / "backup", ignore)


@pytest.mark.parametrize("size", [1, backup_file.PAGE, 3 * backup_file.PAGE + 1])
def test_keys_of_any_length_come_back_the_same(referee, keyring, tmp_path, size):
    redis, match = referee.store.redis, long_match(referee, size)
    redis.hset("tally:a", mapping={f"field {n}": n for n in range(size)})
    redis.pexpire("tally:a", 10**7)
    redis.zadd("retries:a", {f"item {n}": n / 3 for n in range(size)} | {"last": "inf"})
    for n in range(size):
        redis.xadd("talk:a", {"note": f"é {n}"}, id=f"{2 * n + 1}-0")

    def contents():
        return [
            redis.xrange(MATCHES.log_key(match.id), 1, match.seq),
            redis.hgetall("tally:a"),
            redis.pexpiretime("tally:a"),
            redis.zrange("retries:a", 0, -1, withscores=True),
            redis.xrange("talk:a"),
        ]

    before = contents()
    assert round_trip(referee.store, keyring, tmp_path) == 1
    assert contents() == before
    assert Referee(referee.store).load(match.id).restores == (match.seq + 1,)


@pytest.mark.thorough
def test_memory_does_not_grow_with_the_longest_log(referee, keyring, tmp_path):
    def peak(events):
        referee.store.redis.flushall()
        long_match(referee, events)
        tracemalloc.start()
        try:
            round_trip(referee.store, keyring, tmp_path)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 1.3 * peak(1500)


@pytest.mark.parametrize("text", [b"no JSON", b"{}", None])
@pytest.mark.parametrize("seq", [1, 3])
def test_a_broken_log_is_restored_as_it_was_and_named(referee, keyring, tmp_path, text, seq):
    redis, sound, broken = referee.store.redis, started(referee), started(referee)
    events = list(referee.log.read_bytes(broken.id))
    events[seq - 1] = text or events[seq - 1].replace(b'"salt":"', b'"salt":"0')
    redis.delete(key := MATCHES.log_key(broken.id))
    for number, event in enumerate(events, 1):
        redis.xadd(key, {"event": event}, id=f"{number}-0")

    with capture_logs() as lines:
        assert round_trip(referee.store, keyring, tmp_path) == 1
    assert [(line["match"], line["seq"]) for line in lines] == [(broken.id, seq)]
    assert list(referee.log.read_bytes(broken.id)) == events
    assert logged(referee, sound)[-1]["type"] == "match.restored"


@pytest.mark.thorough
def test_on_a_cluster_it_is_whole_or_it_fails(tmp_path, keyring):
    with cluster(tmp_path) as (url, nodes):
        referee, file = Referee(Store(url)), tmp_path / "backup"
        key, *_ = [MATCHES.log_key(started(referee).id) for _ in range(19)]
        assert backup.back_up(Store(url), keyring, file, ignore) == 19
        earlier = file.read_bytes()

        def fails(meanwhile=ignore):
            with pytest.raises(StoreError, match="moved a slot"):
                backup.back_up(Store(url), keyring, file, meanwhile)

        def moving(times):
            left = list(range(times))

            def move(_):
                while left:
                    move_slot(nodes, key, meanwhile=lambda: None)
                    left.pop()

            return move

        fails(moving(1))
        fails(moving(len(nodes)))  # and so back to where it was
        move_slot(nodes, key, meanwhile=fails)
        assert file.read_bytes() == earlier
        assert not list(tmp_path.glob(".backup*"))
        assert backup.back_up(Store(url), keyring, file, ignore) == 19


@pytest.mark.thorough
def test_it_fails_if_redis_restarts(tmp_path, keyring):
    port = free_port()
    store = Store(f"redis://127.0.0.1:{port}")
    with ExitStack() as running:

        def restart(_=None):
            running.close()
            running.enter_context(redis_with(tmp_path / "redis", port=port, appendfsync="always"))
            wait_until(lambda: answers(connect(store.url)))

        restart()
        started(Referee(store))

        def restart_unnoticed(_):
            restart()
            wait_until(lambda: answers(store.redis))

        with pytest.raises(StoreError, match="restarted"):
            backup.back_up(store, keyring, tmp_path / "backup", restart_unnoticed)
