"""What the dispatcher has leased and could not yet queue, for /health and the metrics."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from events.store import Store
from events.store.timers import Lane

_KEY = "proj:backlog"
_KEPT_SECONDS = 6


class Backlog(NamedTuple):
    # How many matches of each lane wait for room in a queue.
    waiting: dict[Lane, int]
    # The queues from which no worker is taking jobs.
    stalled: Sequence[str]


def write(store: Store, backlog: Backlog) -> None:
    """Stores a report for a few seconds. Of several dispatchers, the latest to report is shown."""
    if any(backlog.waiting.values()):
        store.redis.set(_KEY, orjson.dumps(list(backlog)), ex=_KEPT_SECONDS)


def read(store: Store) -> Backlog:
    stored = store.redis.get(_KEY)
    return Backlog(*orjson.loads(stored)) if stored else Backlog({}, [])
