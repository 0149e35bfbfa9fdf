"""The lists of all matches: those in Redis, and those in the archive.

A match is in the archive before it leaves Redis, and stays there if it is brought back. So reading
Redis first misses none, and where both have a match, Redis has the later form.
"""

import heapq
from collections.abc import Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING

from events.store import Store
from games.shapes import Json
from projections.store import ProjectionStore

if TYPE_CHECKING:
    from projections.archived import ArchivedLists


def archived_lists(store: Store) -> "ArchivedLists | None":
    if archive := store.archive_if_any():
        # Imported here for the same reason as the archive itself.
        from projections.archived import ArchivedLists

        return ArchivedLists(archive)
    return None


class History:
    """Reads lists as `ProjectionStore` does, with the archive as one more source."""

    def __init__(self, live: ProjectionStore) -> None:
        self._live = live

    def filed(self, prefix: str, past: str | None, limit: int, rising: bool = False) -> list[str]:
        sources: list[Sequence[str]] = [self._live.filed(prefix, past, limit, rising)]
        if archived := archived_lists(self._live.store):
            sources.append(archived.filed(prefix, past, limit, rising))
        merged = groupby(heapq.merge(*sources, reverse=not rising))
        return [place for place, _ in islice(merged, limit)]

    def rows(self, match_ids: Sequence[str]) -> list[Json]:
        rows = {row["summary"]["id"]: row for row in self._live.rows(match_ids)}
        missing = [each for each in match_ids if each not in rows]
        if missing and (archived := archived_lists(self._live.store)):
            rows |= archived.rows(missing)
        return [rows[each] for each in match_ids if each in rows]

    def counts(self, lists: Sequence[str]) -> list[int]:
        """Returns about how long each list is. A match that both sources have counts twice."""
        live, archived = self._live.counts(lists), archived_lists(self._live.store)
        return (
            [sum(n) for n in zip(live, archived.counts(lists), strict=True)] if archived else live
        )

    def exact_counts(self, prefix: str, lists: Sequence[str]) -> list[int]:
        """Counts each match once, in lists that have no order and whose names have this prefix."""
        if not (archived := archived_lists(self._live.store)):
            return self._live.counts(lists)
        live = self._live.lists_from(prefix)
        older = archived.counts(lists, without={each for ids in live.values() for each in ids})
        return [len(live.get(name, ())) + n for name, n in zip(lists, older, strict=True)]
