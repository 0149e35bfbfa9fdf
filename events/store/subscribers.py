"""Durable subscribers: each is given every outbox entry at least once, whatever crashes."""

import threading
from collections.abc import Callable, Iterable, Sequence

from events.store.outbox import BATCH, Outbox, OutboxEntry, Place, outbox_key
from events.store.redis_store import Store
from events.store.replicas import NotReplicated
from events.store.retry_queue import RetryQueue
from events.store.wakeups import follow

Handler = Callable[[OutboxEntry, Place], None]


class Subscriber:
    """Hands the outbox to a handler, in order within each partition.

    The position is stored under `name` after the handler returns, so a crash can repeat an entry,
    and so can a second process. An entry on which the handler raises holds up its partition for a
    few retries. It is then set aside, and tried again every minute or so, out of order.
    """

    def __init__(self, store: Store, name: str, handler: Handler) -> None:
        self.retries = RetryQueue(store, name)
        self._store, self._handler = store, handler
        self._outbox = Outbox(store, name)

    def run(self, stop: threading.Event) -> None:
        """Follows the outbox until `stop` is set."""
        follow(self._store, "outbox", self.retries.consumer, self.catch_up, stop)

    def catch_up(self, partitions: Iterable[int] | None = None) -> None:
        """Handles what is new in these partitions, or in all, and the retries that are due."""
        self._retry_set_aside()
        behind = list(partitions or self._store.partitions)
        while behind:
            batches, behind = self._outbox.unread(behind), []
            for batch in batches:
                if all(self._deliver(*each) for each in batch) and len(batch) == BATCH:
                    behind.append(batch[0][0].partition)

    def needs_from(self, partition: int) -> int:
        """Returns the number of the oldest entry of a partition that it may still read."""
        # In this order, since an entry is set aside before the position passes it.
        position = self._outbox.position(partition)
        failing = (Place.read(item) for item in self.retries.items())
        return min([position, *(place.number for place in failing if place.partition == partition)])

    def _deliver(self, place: Place, stored: bytes) -> bool:
        """Handles the next entry of a partition. Returns whether the position has passed it."""
        retry_at = self.retries.retry_at(str(place))
        if retry_at is not None and retry_at > self._store.clock.now():
            return False
        if not self._handle(place, stored):
            if not self.retries.is_set_aside(str(place)):
                return False
        elif retry_at is not None:
            self.retries.succeeded(str(place))
        self._outbox.advance(place, stored)
        return True

    def _retry_set_aside(self) -> None:
        for item in filter(self.retries.is_set_aside, self.retries.due()):
            # A restore drops the entry of an event that its backup lacks.
            stored = self._outbox.entry(place := Place.read(item))
            if stored is None or self._handle(place, stored):
                self.retries.succeeded(item)

    def _handle(self, place: Place, stored: bytes) -> bool:
        try:
            self._handler(OutboxEntry.read(stored), place)
        except NotReplicated:
            raise
        except Exception as error:
            # If Redis is the cause this raises too, so an outage uses up no tries.
            self.retries.failed(str(place), error)
            return False
        return True


def trim_outbox(store: Store, subscribers: Sequence[Subscriber], partitions: Iterable[int]) -> None:
    """Deletes the entries that every subscriber has passed.

    The entry at a position stays, so that a restored outbox numbers on from there.
    """
    for partition in partitions:
        oldest = min(each.needs_from(partition) for each in subscribers)
        store.redis.xtrim(outbox_key(partition), minid=f"0-{oldest}", approximate=False)
