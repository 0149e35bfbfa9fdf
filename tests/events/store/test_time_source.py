"""Steps of Redis's clock."""

import pytest

from events import times
from events.store import Store, time_source
from events.store.time_source import CLOCK_KEY, LONGEST_LAG_MS

HOUR_MS = 3_600_000
# Far more than any machine stalls, and far less than a step.
SLACK_MS = 300_000


class SteppingRedis:
    """Gives the clock's script a `TIME` that is `step_ms` ahead, and lets `pass_ms` go by."""

    def __init__(self, monkeypatch):
        self.step_ms = self.passed_ms = 0
        self._monkeypatch, self._source = monkeypatch, time_source._SYNC.source
        ticks = time_source._ticks
        monkeypatch.setattr(time_source, "_ticks", lambda: ticks() + self.passed_ms)

    def change(self, step_ms=0, pass_ms=0):
        self.step_ms, self.passed_ms = self.step_ms + step_ms, self.passed_ms + pass_ms
        shifted = f"local raw = {self.step_ms + self.passed_ms} + "
        assert self._source.count("local raw = ") == 1
        source = self._source.replace("local raw = ", shifted)
        self._monkeypatch.setattr(time_source._SYNC, "source", source)

    def error(self, store):
        store.clock.sync()
        return store.clock.now() - times.now() - self.passed_ms


@pytest.fixture
def redis(monkeypatch):
    return SteppingRedis(monkeypatch)


@pytest.mark.parametrize("step_ms", [HOUR_MS, -HOUR_MS])
def test_a_step_and_its_undoing_change_the_time_of_no_process(redis_url, redis, step_ms):
    running = Store(redis_url)
    running.clock.sync()
    for step in (step_ms, -step_ms):
        redis.change(step)
        assert abs(redis.error(running)) < SLACK_MS
        assert abs(redis.error(Store(redis_url))) < SLACK_MS
        assert abs(running.clock.offset_ms + redis.step_ms) < SLACK_MS


@pytest.mark.parametrize("step_ms", [HOUR_MS, -HOUR_MS])
def test_a_process_that_starts_just_after_a_step_is_the_first_to_notice(redis_url, redis, step_ms):
    running = Store(redis_url)
    running.clock.sync()
    redis.change(step_ms)
    assert abs(redis.error(Store(redis_url))) < SLACK_MS
    assert abs(redis.error(running)) < SLACK_MS
    assert abs(running.clock.offset_ms + step_ms) < SLACK_MS


def test_a_slow_first_reading_is_taken_again(redis_url, redis, monkeypatch):
    store, delays = Store(redis_url), [HOUR_MS]
    run = store.redis.eval

    def slow_at_first(*arguments):
        reply = run(*arguments)
        redis.change(pass_ms=delays.pop() if delays else 0)
        return reply

    monkeypatch.setattr(store.redis, "eval", slow_at_first)
    assert abs(redis.error(store)) < SLACK_MS


def test_a_step_ahead_that_lasts_is_followed(redis_url, redis):
    store = Store(redis_url)
    store.clock.sync()
    redis.change(HOUR_MS)
    assert abs(redis.error(store)) < SLACK_MS
    redis.change(pass_ms=LONGEST_LAG_MS + 1000)
    assert abs(redis.error(store) - HOUR_MS) < SLACK_MS
    assert store.clock.offset_ms == 0


def test_a_step_back_that_lasts_is_worked_off_without_turning_time_back(redis_url, redis):
    store, seen = Store(redis_url), []
    store.clock.sync()
    redis.change(-HOUR_MS)
    for _ in range(60):
        store.clock.sync()
        seen.append(store.clock.now())
        redis.change(pass_ms=HOUR_MS)
    assert seen == sorted(seen)
    assert (store.clock.offset_ms, store.redis.hget(CLOCK_KEY, "offset")) == (0, b"0")


def test_time_that_really_passes_while_redis_is_away_is_no_step(redis_url, redis):
    store = Store(redis_url)
    store.clock.sync()
    redis.change(pass_ms=HOUR_MS)
    assert abs(redis.error(Store(redis_url))) < SLACK_MS
    assert abs(redis.error(store)) < SLACK_MS
    assert store.clock.offset_ms == 0
