import pytest
from redis.crc import key_slot

from events import times
from events.event import canonical
from events.match import play
from events.match.pending_events import PendingEvents
from events.operations import heartbeat
from events.store import Store, timers
from events.store.event_store import MATCHES, Change, EventStore, StreamKind
from events.store.keys import heartbeat_key, outages_key, partition_of
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from tests.matches import (
    ADA,
    BEN,
    answer,
    append,
    first_decision,
    in_memory,
    logged,
    play_on,
    started,
)


def after(match, pick=0):
    pending = PendingEvents(match.copy(), match.at)
    answer(pending, pick)
    return pending


def everything(referee):
    client = referee.store.redis
    return {key: client.dump(key) for key in client.keys("*")}


def scores(referee, match):
    keys = {lane: timers.lane_key(partition_of(match.id), lane) for lane in timers.LANES}
    found = {lane: referee.store.redis.zscore(key, match.id) for lane, key in keys.items()}
    return {lane: score for lane, score in found.items() if score is not None}


def test_an_append_is_recognised_when_it_comes_again_even_after_others(referee):
    pending = after(started(referee))
    assert append(referee, pending) == "appended"
    assert append(referee, after(pending.match)) == "appended"
    before = everything(referee)
    assert append(referee, pending) == "repeated"
    assert everything(referee) == before


def test_a_draft_on_anything_but_the_head_changes_nothing(referee):
    match = started(referee)
    head, rival = after(match), after(match, 1)
    append(referee, head)
    past_a_gap = after(after(head.match).match)
    on_another_hash = after(rival.match)
    created_again = in_memory(match_id=match.id)
    with_no_log = after(in_memory().match)
    before = everything(referee)

    for pending in (rival, past_a_gap, on_another_hash, created_again):
        assert append(referee, pending) == "behind"
    assert append(referee, with_no_log) == "absent"
    assert everything(referee) == before


@pytest.mark.parametrize("skew", [-5000, 5000])
def test_a_clock_that_is_off_is_refused(referee, skew):
    match = started(referee)
    assert append(referee, after(match), skew) == "clock"
    assert len(logged(referee, match)) == match.seq


@pytest.mark.parametrize("skew", [-3_600_000, 3_600_000])
def test_a_referee_whose_clock_is_off_takes_that_of_redis(redis_url, monkeypatch, skew):
    referee, true_now = Referee(Store(redis_url)), times.now
    monkeypatch.setattr(times, "now", lambda: true_now() + skew)
    assert abs(started(referee).at - true_now()) < 60_000


def test_a_timeout_is_refused_before_its_deadline(referee):
    match = started(referee)
    heartbeat.beat(referee.store, referee.store.partitions)
    deadline = first_decision(match).deadline
    assert append(referee, after(match), deadline=deadline, outages_after=0) == "early"


def test_an_append_sets_what_is_due_and_the_last_clears_it(referee):
    match = started(referee, "bot:random", ADA, BEN, bot_delay_ms=700)
    deadline, bot_at = first_decision(match).deadline, match.at + 700
    assert scores(referee, match) == {"timeouts": deadline, "bots": bot_at}

    alone = started(referee, "bot:random", "bot:random")
    assert scores(referee, alone).keys() == {"timeouts", "bots-alone"}
    assert scores(referee, play_on(referee, alone)) == {"archive": referee.store.clock.now()}


def test_a_match_changes_lane_when_its_last_person_resigns(referee):
    match = started(referee, "bot:random", "bot:random", ADA)
    referee.submit(match.id, lambda pending: play.resign(pending, 2) and None)
    assert scores(referee, match).keys() == {"timeouts", "bots-alone"}


def test_each_append_moves_its_match_to_the_end_of_the_feed(referee):
    first, second = in_memory(), in_memory()
    for pending in (first, second, after(first.match)):
        append(referee, pending)
    feed = referee.store.redis.zrange(MATCHES.feed_key(0), 0, -1, withscores=True)
    assert feed == [(second.match.id.encode(), 2), (first.match.id.encode(), 3)]


def test_all_the_keys_of_a_script_are_in_one_cluster_slot(referee, monkeypatch):
    calls, run = [], referee.store.run

    def watched(script, keys, args, **options):
        calls.append(keys)
        return run(script, keys, args, **options)

    monkeypatch.setattr(referee.store, "run", watched)
    monkeypatch.setattr(referee.store, "run_many", lambda s, many: [watched(s, *c) for c in many])
    match = started(referee)
    SideStreams(referee.store).add(match.id, "refusals", {}, "bucket", 1)
    heartbeat.beat(referee.store, [partition_of(match.id)])

    assert len(calls) == 4
    slots = {key_slot(key.encode()) for keys in calls for key in keys}
    assert slots == {key_slot(MATCHES.log_key(match.id).encode())}


def test_a_log_of_release_1_which_has_no_hash_fields_is_appended_to(referee):
    pending = in_memory(at=referee.store.clock.now())
    for event in pending.events:
        key = MATCHES.log_key(event["match"])
        referee.store.redis.xadd(key, {"event": canonical(event)}, id=f"{event['seq']}-0")
    other_head = in_memory(at=pending.at + 1, match_id=pending.match.id).match

    assert append(referee, pending) == "repeated"
    assert append(referee, after(other_head)) == "behind"
    assert append(referee, after(pending.match)) == "appended"


def test_a_second_kind_of_stream_has_logs_and_a_feed_of_its_own(referee):
    others = EventStore(referee.store, StreamKind("other", log="others", feed="other-feed"))
    events = in_memory(at=referee.store.clock.now()).events
    change = Change(events[0]["match"], events, timers={})

    assert others.append(change, referee.store.clock.now()).outcome == "appended"

    assert list(others.read(change.stream_id)) == events
    assert set(everything(referee)) == {
        b"other-feed:{0}",
        b"others:{0}:" + change.stream_id.encode(),
    }


def test_a_log_is_read_whole_across_pages(referee):
    pending = in_memory(at=referee.store.clock.now())
    while pending.match.seq < 1001:
        play.credit(pending, 0, 0)
    append(referee, pending)
    assert logged(referee, pending.match) == pending.events
    assert list(referee.log.read(pending.match.id, 2, 501)) == pending.events[1:501]


def test_an_outage_that_ends_while_a_timeout_is_on_its_way_stops_it(referee):
    match = started(referee)
    now, partition = referee.store.clock.now(), partition_of(match.id)
    pending = PendingEvents(match.copy(), now)
    answer(pending)
    # Another process has written these since this one read its clock.
    ended = now + 30_000
    referee.store.redis.set(heartbeat_key(partition), ended)
    referee.store.redis.zadd(outages_key(partition), {f"{now - 5000}:{ended}": ended})
    assert append(referee, pending, deadline=now - 1000, outages_after=now - 4000) == "outage"
