"""Turns the ledger into a backup's records, and back. Its tree is made again from its entries."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import orjson

from events.match.state import UNREADABLE
from events.store.event_store import MATCHES
from events.store.ledger.entering import enter, is_entered, ledger_subscriber
from events.store.ledger.ledger import SEGMENT, Ledger, Origin
from events.store.referee import Referee
from events.store.timers import lane_key
from games.shapes import Json


def read(ledger: Ledger) -> Iterator[Json]:
    """Yields the origins, and then a record for each segment."""
    size, origins, _ = ledger.head()
    yield {"kind": "ledger", "origins": origins, "entries": []}
    for start in range(0, size, SEGMENT):
        entries = ledger.read(range(start, min(start + SEGMENT, size)))
        yield {"kind": "ledger", "entries": [entry.decode() for entry in entries]}


class Restorer:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._ledger = referee, Ledger(referee.store)
        self._origins: list[Origin] = []
        self._ledger.clear()

    def add(self, record: Json) -> None:
        self._origins += record.get("origins", [])
        if record["entries"]:
            self._ledger.append([orjson.loads(entry) for entry in record["entries"]], {})
            if self._ledger.store.archive_url:
                self._ledger.archive_full_segments()

    def finish(self, backup_at: str, outbox_lengths: dict[int, int]) -> None:
        """Takes a new origin, and enters each match that is over and is not yet entered.

        `outbox_lengths` has the number of each partition's last outbox entry.
        """
        ledger, referee = self._ledger, self._referee
        ledger.take_new_origin(self._origins, backup_at, outbox_lengths)
        ledger_subscriber(ledger, referee).catch_up(outbox_lengths)
        # Release 1 had no outbox, and a match that ended during the backup may not be in it.
        for match_id in self._over(outbox_lengths):
            with suppress(*UNREADABLE):
                if not is_entered(ledger, referee, match_id, referee.log.length(match_id)):
                    enter(ledger, referee, referee.load(match_id))

    def _over(self, partitions: Iterable[int]) -> Iterator[str]:
        store = self._referee.store
        if store.archive_url:
            yield from store.archive.ids(MATCHES.name)
        for partition in partitions:
            for match_id, _ in store.redis.zscan_iter(lane_key(partition, "archive"), count=1000):
                # Tournaments share the lane.
                if self._referee.log.live_length(match_id.decode()):
                    yield match_id.decode()
