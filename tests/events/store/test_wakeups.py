"""When a background process looks at every partition, though no message has told it to."""

from types import SimpleNamespace

import pytest

from events.store import wakeups
from events.store.wakeups import PartitionWakeups


@pytest.fixture
def sweeps(referee, monkeypatch):
    """Listens on a channel for so many seconds. Returns those in which it swept."""
    store, now = referee.store, [1000.0]
    monkeypatch.setattr(wakeups, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def listen(seconds, meanwhile=lambda second, listener: None):
        listener, swept = PartitionWakeups(store, "feed"), []
        for second in range(seconds):
            meanwhile(second, listener)
            if listener.wait(0) == set(store.partitions):
                swept.append(second)
            now[0] += 1
        listener.close()
        return swept

    return listen


def test_a_quiet_channel_is_swept_less_often(sweeps):
    assert sweeps(21) == [0, 1, 2, 3, 4, 5, 10, 15, 20]


def test_a_listener_with_timers_is_swept_every_second_however_quiet(sweeps):
    assert sweeps(21, lambda _, listener: listener.keep_sweeping()) == list(range(21))


@pytest.mark.parametrize("step", [PartitionWakeups.close, PartitionWakeups.keep_sweeping])
def test_a_new_connection_or_a_failure_ends_the_quiet(sweeps, step):
    swept = sweeps(21, lambda second, listener: second == 12 and step(listener))
    assert swept[6:] == [10, 12, 13, 14, 15, 16, 17]
