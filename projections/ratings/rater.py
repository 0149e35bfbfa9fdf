"""Follows the ledger, and rates each entry exactly once."""

import threading
from collections.abc import Callable, Iterator, Sequence

import orjson

from events.proof.ledger_entry import LedgerEntry
from events.store import Store, StoreError
from events.store.connections import STORE_ERRORS
from events.store.ledger.ledger import Ledger
from events.store.retry_queue import RetryQueue
from events.store.wakeups import follow
from projections.ratings import history
from projections.ratings.fold import Counted, Fold, rated_players
from projections.ratings.history import Item
from projections.ratings.model import Skill
from projections.ratings.store import RatingStore

BATCH = 256
# The one item of the retry queue. Order matters, so no entry can be passed over.
_NEXT_ENTRIES = "next-entries"


class Rater:
    """Ratings are written with their position, so a crash or a second process repeats nothing."""

    def __init__(self, store: Store) -> None:
        self.retries = RetryQueue(store, "ratings")
        self._store, self._ledger, self._in_use = store, Ledger(store), RatingStore(store)

    def run(self, stop: threading.Event) -> None:
        """Follows the ledger until `stop` is set."""
        follow(self._store, "ledger", self.retries.consumer, lambda _: self.catch_up(stop), stop)

    def catch_up(self, stop: threading.Event | None = None) -> None:
        """Rates what is new. After a failure, such as the archive's, it waits for the next try."""
        retry_at = self.retries.retry_at(_NEXT_ENTRIES)
        if retry_at is not None and retry_at > self._store.clock.now():
            return
        try:
            while self._rate_batch(self._in_use) and not (stop and stop.is_set()):
                pass
        except STORE_ERRORS:
            raise
        except Exception as error:
            self.retries.failed(_NEXT_ENTRIES, error)
            return
        if retry_at is not None:
            self.retries.succeeded(_NEXT_ENTRIES)

    def rebuild(self, working: Callable[[], object] = lambda: None) -> None:
        """Rates the whole ledger again, beside the ratings in use, and then switches to that.

        It calls `working` after each batch. Raises ArchiveError if the ledger cannot be read.
        """
        if self._in_use.position().next > self._ledger.head().size:
            # They are of no ledger, and rebuilt ratings would never catch up with them.
            self._in_use.start_again()
        rebuilt = RatingStore(self._store, rebuilt=True)
        generation, to_archive = rebuilt.start_again(), self._store.archive_if_any() is not None
        while True:
            if rebuilt.position().generation != generation:
                raise StoreError("Another rebuild has taken over the ratings.")
            more = self._rate_batch(rebuilt, to_archive=to_archive)
            working()
            if not more and self._in_use.switch_to(rebuilt, generation):
                return

    def _rate_batch(self, ratings: RatingStore, *, to_archive: bool = False) -> bool:
        """Rates the next few entries. Returns whether the ledger has more."""

        def recall(entry: LedgerEntry) -> Counted | None:
            name, earlier = history.of_match(entry["match"]), range(entry["index"])
            for item in ratings.history.read(name, earlier, 1, newest_first=True):
                return Counted(*([Skill(*s) for s in part] for part in orjson.loads(item.body)))
            return None

        position, size = ratings.position(), self._ledger.head().size
        if not (indexes := range(position.next, min(size, position.next + BATCH))):
            return False
        entries = [orjson.loads(each) for each in self._ledger.read(indexes)]
        old = ratings.skills({player for entry in entries for player in rated_players(entry)})
        fold = Fold(old, recall)
        items = list(_folded(fold, entries))
        if to_archive:
            self._store.archive.rating_history.put(items, replacing=indexes)
        ratings.advance(position, indexes.stop, old, fold.skills, [] if to_archive else items)
        return indexes.stop < size


def _folded(fold: Fold, entries: Sequence[LedgerEntry]) -> Iterator[Item]:
    """Adds entries to a fold, and yields the history that they make."""
    for entry in entries:
        if step := fold.add(entry):
            yield _item(history.of_match(entry["match"]), entry, step.counted)
            for player, change in step.by_player.items():
                yield _item(history.of_player(player, entry["game"]), entry, change)


def _item(name: str, entry: LedgerEntry, value: object) -> Item:
    return Item(name, entry["index"], orjson.dumps(value, default=list).decode())
