"""With no replica waited for, a failover loses the last writes. The service goes on by itself."""

import pytest

from events.store.archive import transfer
from events.store.outbox import outbox_key
from events.store.subscribers import Subscriber
from tests.seeks.seeking import JOIN_MS, leftovers, match_of, pass_time, seek
from workers.jobs import Jobs


@pytest.fixture(autouse=True)
def one_partition(hustings, monkeypatch):
    monkeypatch.setattr(hustings.store, "partitions", range(1))


def lose(hustings, match_id):
    """Leaves Redis as a replica that never heard of the first match."""
    transfer.discard(hustings.referee.log, match_id)
    hustings.store.redis.delete(outbox_key(0))


def failures(hustings):
    return [item for queue in hustings.retry_queues() for item in queue.items()]


def test_a_subscriber_is_given_the_entry_that_takes_a_lost_ones_place(hustings, ada):
    lost, heard = ada.create("me", "open")["id"], []

    def hear(entry, _place):
        heard.append(entry.stream_id)
        if entry.stream_id == lost:
            lose(hustings, lost)

    subscriber = Subscriber(hustings.store, "listener", hear)
    subscriber.catch_up()
    later = ada.create("me", "open")["id"]
    subscriber.catch_up()
    assert heard == [lost, later]


@pytest.mark.parametrize("follower", ["projector", "notifier"])
@pytest.mark.parametrize("is_damage", [False, True])
def test_a_match_that_is_lost_after_the_feed_named_it_is_no_failure(
    hustings, ada, follower, is_damage, monkeypatch
):
    referee, match_id = hustings.referee, ada.create("me", "open")["id"]
    read = referee.tails

    def read_too_late(*arguments):
        if is_damage:
            hustings.store.redis.delete(referee.log.kind.log_key(match_id), outbox_key(0))
        else:
            lose(hustings, match_id)
        return read(*arguments)

    monkeypatch.setattr(referee, "tails", read_too_late)
    getattr(hustings, follower).catch_up()
    assert failures(hustings) == [match_id] * is_damage


def test_a_job_for_a_lost_match_is_no_failure(hustings, ada):
    lose(hustings, match_id := ada.create("me", "open")["id"])
    Jobs(hustings.referee, search_budget=1).timeouts({match_id: 0})
    assert failures(hustings) == []


def test_the_match_of_two_seeks_is_created_again(hustings, clock, ada, ben):
    sought = seek(ada)
    lose(hustings, match_id := seek(ben)["match"])
    assert match_of(ada, sought)["id"] == match_id
    pass_time(hustings, JOIN_MS + 1000)
    assert leftovers(hustings) == []
