"""Timers. A lane is a sorted set of stream ids, by when each next needs a worker.

Only an append sets or clears a timer, so no crash can lose one. A lease only postpones it.
"""

from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple, get_args

import orjson

from events.store.keys import heartbeat_key, partition_key, partition_of
from events.store.redis_store import Store
from events.store.scripts import Args, Script

Lane = Literal["timeouts", "bots", "bots-alone", "expiry", "archive", "tournaments"]
LANES: tuple[Lane, ...] = get_args(Lane)
# These hold deadlines for players. One is due only once the API's heartbeat has passed it, which
# shows that the player could still have acted.
DEADLINE_LANES: tuple[Lane, ...] = ("timeouts", "expiry")
# A timer here keeps the time that it was first given, as that is not in the log.
SET_ONCE_LANES: tuple[Lane, ...] = ("expiry",)

# A gap in the heartbeat that is longer than this is an outage.
OUTAGE_MS = 3000
# How long a stream is left to one worker before another is given it.
LEASE_MS = 3000

# The leased stream ids, each with the time of its lease by the service's clock.
Leases = dict[str, int]

_LEASE = Script("events.store", "lease.lua")


class Leased(NamedTuple):
    leases: Leases
    # The milliseconds until each lane's next timer in each partition, or None if it has none
    # or cannot be read.
    waits: dict[tuple[Lane, int], int | None]


@cache
def lane_key(partition: int, lane: Lane) -> str:
    return f"{partition_key(partition, 'due')}:{lane}"


def lease(
    store: Store,
    partitions: Collection[int],
    lane: Lane | None = None,
    most: int = 0,
    archive_after_ms: int = 0,
) -> Leased:
    """Leases up to `most` due timers of a lane in each partition, and says when more are due.

    The lane `archive` holds each stream's last write, so it is due `archive_after_ms` after that.
    """
    wanted = [
        {
            "name": each,
            "most": most if each == lane else 0,
            "deadline": each in DEADLINE_LANES,
            "delay": archive_after_ms if each == "archive" else 0,
        }
        for each in LANES
    ]
    args: Args = [LEASE_MS, orjson.dumps(wanted)]
    calls = {
        p: ([heartbeat_key(p), *(lane_key(p, each) for each in LANES)], args) for p in partitions
    }
    found = Leased({}, {(each, p): None for each in LANES for p in partitions})
    for partition, (now, *lanes) in store.breakers.run_in_partitions(_LEASE, calls).items():
        for name, leased, next_at in lanes:
            found.leases.update({stream_id.decode(): now for stream_id in leased})
            found.waits[name.decode(), partition] = None if next_at is None else next_at - now
    return found


def postpone(store: Store, lane: Lane, stream_id: str, until: int) -> None:
    """Puts a stream's timer off, if it has one in this lane and that is sooner."""
    store.redis.zadd(lane_key(partition_of(stream_id), lane), {stream_id: until}, xx=True, gt=True)


def overdue(store: Store, lane: Lane, delay_ms: int = 0) -> int:
    """Returns how many of a lane's timers have been due for `delay_ms`, and are not leased."""
    until = store.clock.now() - delay_ms
    return sum(store.redis.zcount(lane_key(p, lane), "-inf", until) for p in store.partitions)
