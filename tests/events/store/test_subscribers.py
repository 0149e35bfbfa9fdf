import threading

import pytest
import redis
from structlog.testing import capture_logs

from events.match import disputes, play
from events.store import outbox, subscribers
from events.store.retry_queue import SET_ASIDE_AFTER
from events.store.subscribers import Subscriber
from tests.events.listener import Listener, begun, of
from tests.matches import ADA, answer, append, in_memory, logged
from tests.running import wait_until


def test_the_outbox_names_the_rare_events_and_no_move(referee):
    match, listener = begun(referee), Listener(referee)
    referee.submit(match.id, answer)
    referee.submit(match.id, lambda pending: play.resign(pending, 1) and None)
    referee.submit(match.id, lambda pending: disputes.file(pending, ADA, 1, "0" * 64) and None)

    listener.news()

    assert [(entry.type, entry.status) for entry in listener.heard] == [
        ("match.created", "waiting"),
        ("match.started", "playing"),
        ("seat.resigned", "finished"),
        ("dispute.filed", "finished"),
    ]
    log = logged(referee, match)
    assert all(log[entry.seq - 1]["hash"] == entry.hash for entry in listener.heard)


def test_an_append_that_is_refused_or_repeated_adds_no_entry(referee):
    pending = in_memory(at=referee.store.clock.now())
    outcomes = [append(referee, pending, skew) for skew in (5000, 0, 0)]
    assert outcomes == ["clock", "appended", "repeated"]
    assert Listener(referee).news() == of(pending.match)


def test_each_subscriber_goes_on_from_its_own_stored_position(referee):
    first = begun(referee)
    assert Listener(referee).news() == of(first)
    second = begun(referee)
    assert Listener(referee).news() == of(second)
    assert Listener(referee, "another").news() == of(first) + of(second)


def test_a_backlog_of_many_batches_is_worked_off(referee, monkeypatch):
    monkeypatch.setattr(outbox, "BATCH", 3)
    monkeypatch.setattr(subscribers, "BATCH", 3)
    expected = [each for _ in range(5) for each in of(begun(referee))]
    assert Listener(referee).news() == expected


def test_an_entry_is_given_again_after_a_crash_in_its_handler(referee):
    def crash(entry, place):
        raise SystemExit

    match = begun(referee)
    with pytest.raises(SystemExit):
        Subscriber(referee.store, "listener", crash).catch_up()
    assert Listener(referee).news() == of(match)


def test_a_failure_is_tried_again_after_a_pause_and_keeps_the_order(referee, clock):
    first, second = begun(referee), begun(referee)
    listener = Listener(referee, failing=[first.id])
    assert listener.news() == []
    listener.failing.clear()
    assert listener.news() == []

    clock.ms += 250

    assert listener.news() == of(first) + of(second)
    assert listener.subscriber.retries.items() == set()


def test_what_keeps_failing_is_set_aside_and_never_dropped(referee, clock):
    bad, good = begun(referee), begun(referee)
    listener, rounds = Listener(referee, failing=[bad.id]), []
    with capture_logs() as lines:
        for _ in range(2 * SET_ASIDE_AFTER - 1):
            rounds.append(listener.news())
            clock.ms += 60_000

    assert rounds == [[]] * (len(rounds) - 1) + [of(good)]
    assert listener.subscriber.retries.count_set_aside() == 2
    assert {line["error"] for line in lines} == {"KeyError"}
    assert "hidden card" not in str(lines)

    restarted = Listener(referee)
    assert sorted(restarted.news()) == of(bad)
    assert restarted.subscriber.retries.count_set_aside() == 0


def test_a_redis_that_takes_no_writes_uses_up_no_tries(referee):
    match, client = begun(referee), referee.store.redis
    writer = Subscriber(referee.store, "listener", lambda entry, place: client.incr("count"))
    client.config_set("maxmemory", 1)
    try:
        with pytest.raises(redis.OutOfMemoryError):
            writer.catch_up()
    finally:
        client.config_set("maxmemory", 0)
    assert Listener(referee).news() == of(match)


def test_a_running_subscriber_hears_of_new_entries(referee):
    listener, stop = Listener(referee), threading.Event()
    thread = threading.Thread(target=listener.subscriber.run, args=[stop])
    thread.start()
    try:
        match = begun(referee)
        wait_until(lambda: len(listener.heard) == 2)
    finally:
        stop.set()
        thread.join()
    assert {entry.stream_id for entry in listener.heard} == {match.id}
