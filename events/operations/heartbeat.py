"""The API's heartbeat. A gap in it is an outage, for which nobody loses time."""

import threading
from collections.abc import Iterable

import structlog

from events.store import Store
from events.store.connections import STORE_ERRORS
from events.store.keys import heartbeat_key, outages_key
from events.store.scripts import Script
from events.store.timers import DEADLINE_LANES, OUTAGE_MS, lane_key

BEAT_SECONDS = 1.0
# Deadlines closer together than this share a beat.
_SHORTEST_REST_SECONDS = 0.02

_BEAT = Script("events.operations", "heartbeat.lua")
log = structlog.get_logger()


def beat(store: Store, partitions: Iterable[int]) -> float:
    """Writes a heartbeat. Returns the seconds until the next, which is sooner near a deadline."""
    calls = [
        (
            [heartbeat_key(p), outages_key(p), *(lane_key(p, lane) for lane in DEADLINE_LANES)],
            [p, OUTAGE_MS],
        )
        for p in partitions
    ]
    waits = [ms / 1000 for ms in store.run_many(_BEAT, calls) if ms >= 0]
    return max(_SHORTEST_REST_SECONDS, min([BEAT_SECONDS, *waits]))


def keep_beating(store: Store, stop: threading.Event) -> None:
    """Writes heartbeats in every partition until `stop` is set."""
    rest, failing = 0.0, False
    while not stop.wait(rest):
        try:
            rest, failing = beat(store, store.partitions), False
        except STORE_ERRORS as error:
            if not failing:
                log.warning("heartbeat failed", error=str(error))
            rest, failing = BEAT_SECONDS / 4, True
