"""Follows the feeds, and keeps the shelf up with the logs."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator

import structlog

from events import times
from events.match import Match
from events.store.connections import STORE_ERRORS
from events.store.referee import Referee
from events.store.wakeups import PartitionWakeups
from games.shapes import Json
from projections import disputes, inbox, lobby, records, views
from projections.store import Projection, ProjectionStore
from projections.viewer import SPECTATOR, insiders

# Resting for a multiple of the time worked lets a busy match be projected once for many moves.
_REST_PER_WORK = 10
_LONGEST_REST_SECONDS = 0.6

log = structlog.get_logger()


def projection(match: Match) -> Projection:
    """A pure function of the match's log."""
    summary, items = views.summary(match), inbox.waiting(match)
    stored = {}
    if not match.over:
        stored = {c.player: views.view(match, s) for s, c in enumerate(match.seats) if c.player}
        stored[SPECTATOR] = views.view(match, SPECTATOR)
    entries = lobby.entries(match, summary) + inbox.entries(items)
    entries += records.entries(match) + disputes.entries(match)
    row: Json = {"summary": summary, "inbox": items}
    if match.disputes:
        row["disputes"] = [disputes.outline(each) for each in match.disputes.values()]
    channels = [inbox.channel(player) for player in insiders(summary)]
    return Projection(match.id, match.seq, match.hash, row, entries, stored, channels)


class Projector:
    def __init__(self, referee: Referee, projections: ProjectionStore) -> None:
        self._referee = referee
        self._projections = projections
        self.quiet = False
        self.unreadable: set[str] = set()

    def catch_up(
        self, partitions: Iterable[int] | None = None, done: Callable[[int], None] = lambda _: None
    ) -> None:
        """`done` hears how many more matches have been projected."""
        projections = ProjectionStore(self._projections.store, self._projections.generation)
        batches = projections.changes(partitions or projections.store.partitions)
        # A generation that has been replaced is about to be deleted.
        while batches and projections.generation == self._projections.generation:
            for batch in batches:
                projections.put(self._project(batch.matches))
                done(len(batch.matches))
            # What came in meanwhile has rung the bell, and can wait for the next round.
            behind = {batch.partition for batch in batches if batch.full}
            batches = [b for b in projections.changes_after(batches) if b.partition in behind]

    def run(self, stop: threading.Event) -> None:
        wakeups = PartitionWakeups(self._projections.store, "feed")
        while not stop.is_set():
            try:
                if partitions := wakeups.wait():
                    began = time.monotonic()
                    self.catch_up(partitions)
                    worked = time.monotonic() - began
                    stop.wait(min(_LONGEST_REST_SECONDS, worked * _REST_PER_WORK))
            except STORE_ERRORS as error:
                log.warning("projector cannot use Redis", error=str(error))
                stop.wait(1)
        wakeups.close()

    def _project(self, match_ids: Iterable[str]) -> Iterator[Projection]:
        for match_id in match_ids:
            try:
                match = self._referee.load(match_id)
                made, lag = projection(match), max(0, times.now() - match.at) / 1000
                self._projections.store.metrics.observe("projection_lag_seconds", lag)
                yield made._replace(channels=()) if self.quiet else made
            except STORE_ERRORS:
                raise
            except Exception:
                # One match that cannot be read must not freeze every list.
                log.exception("match not projected", match=match_id)
                self.unreadable.add(match_id)
