"""A clock that moves only when a test moves it, in Python and in Redis's scripts alike."""

from events.operations import heartbeat
from events.store.timers import OUTAGE_MS
from events.times import millis


class ManualClock:
    offset_ms = 0

    def __init__(self):
        self.ms = millis("2026-03-01T12:00:00.000Z")

    def now(self):
        return self.ms

    def script_time(self):
        return self.ms

    def sync(self):
        pass

    def serve_until(self, store, ms):
        """Moves on to `ms` with the API up all the while, so that no outage is recorded."""
        heartbeat.beat(store, store.partitions)
        while self.ms < ms:
            # A beat within half a second of the last is not written.
            self.ms = min(ms, self.ms + OUTAGE_MS - 500)
            heartbeat.beat(store, store.partitions)
