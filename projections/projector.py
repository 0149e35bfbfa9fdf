"""Follows the feeds, and keeps the projections up to date with the logs."""

import threading
from collections.abc import Callable, Iterable, Sequence

from events.event import Event
from events.match import Match
from events.store.referee import Referee
from events.store.replicas import NotReplicated
from events.store.wakeups import follow, resting
from games.shapes import Json
from projections import dispute_lists, disputes, inbox, involvement, lobby, records, views
from projections.store import Projection, ProjectionStore
from projections.viewer import SPECTATOR, insiders

QUICK_PLAY_MS = 2000
_LONGEST_REST_SECONDS = 0.6
_PUT_AT_ONCE = 100


def projection(match: Match) -> Projection:
    """Returns all that is stored of a match. It depends on the match's log alone."""
    summary, items = views.summary(match), inbox.waiting(match)
    stored = {}
    if not (match.over or _is_played_quickly(match)):
        stored = {c.player: views.view(match, s) for s, c in enumerate(match.seats) if c.player}
        stored[SPECTATOR] = views.view(match, SPECTATOR)
    entries = lobby.entries(match, summary) + inbox.entries(match, items)
    entries += records.entries(match) + involvement.entries(match)
    row: Json = {"summary": summary, "inbox": items}
    if match.disputes:
        row["disputes"] = disputes.outlines(match)
        entries += dispute_lists.entries(row["disputes"], summary)
    channels = [inbox.channel(player) for player in insiders(summary)]
    return Projection(match.id, match.seq, match.hash, row, entries, stored, channels)


def _is_played_quickly(match: Match) -> bool:
    """Whether a stored view would probably be out of date before anyone had read it."""
    return 0 < match.started_seq < match.seq and match.at - match.previous_at < QUICK_PLAY_MS


class Projector:
    """A match that cannot be projected is retried by itself, and holds up no other."""

    def __init__(self, referee: Referee, projections: ProjectionStore) -> None:
        self._referee = referee
        self._projections = projections
        # Set during a rebuild, whose changes are not news to anyone.
        self.quiet = False

    def catch_up(
        self, partitions: Iterable[int] | None = None, done: Callable[[int], None] = lambda _: None
    ) -> None:
        """Projects what has changed in these partitions, or in all. Tells `done` of each batch."""
        target = ProjectionStore(self._projections.store, self._projections.generation)
        for match_id in target.store.breakers.attempt("retries", target.retries.due, list[str]()):
            if self._put(target, [match_id]):
                target.retries.succeeded(match_id)
        batches = target.changes(partitions or target.store.partitions)
        # A generation that has been replaced is about to be deleted.
        while batches and target.generation == self._projections.generation:
            changed = [match_id for batch in batches for match_id in batch.matches]
            for start in range(0, len(changed), _PUT_AT_ONCE):
                self._put(target, some := changed[start : start + _PUT_AT_ONCE])
                done(len(some))
            # What came in meanwhile has sent a wake-up, and can wait for the next round.
            behind = {batch.partition for batch in batches if batch.full}
            batches = [b for b in target.changes_after(batches) if b.partition in behind]

    def run(self, stop: threading.Event) -> None:
        """Follows the feeds until `stop` is set."""
        rounds = resting(self.catch_up, stop, _LONGEST_REST_SECONDS)
        follow(self._projections.store, "feed", "projector", rounds, stop)

    def _put(self, target: ProjectionStore, match_ids: Sequence[str]) -> bool:
        """Projects matches in one round trip, or one by one if that fails. Returns if all were."""
        try:
            tails = self._referee.tails(match_ids)
            target.put(self._project(each, tails.get(each)) for each in match_ids)
        except NotReplicated:
            raise
        except Exception as error:
            if len(match_ids) > 1:
                projected = [self._put(target, [each]) for each in match_ids]
                return all(projected)
            if self._referee.log.is_lost(match_ids[0], error):
                return True
            # If Redis is the cause this raises too, and the feed's cursor stays where it is.
            target.retries.failed(match_ids[0], error)
            return False
        return True

    def _project(self, match_id: str, tail: list[Event] | None) -> Projection:
        match = self._referee.confirmed(self._referee.load(match_id, tail))
        made, store = projection(match), self._projections.store
        store.metrics.observe("projection_lag_seconds", max(0, store.clock.now() - match.at) / 1000)
        return made._replace(channels=()) if self.quiet else made
