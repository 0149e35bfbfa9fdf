"""Checks at start-up that the store has its own archive, and no other."""

from events.store.archive.errors import ArchiveUnreachable
from events.store.checks import ARCHIVED, META
from events.store.redis_store import Store


def has_archive(store: Store) -> bool:
    return bool(store.redis.hexists(META, ARCHIVED))


def open_archive(store: Store) -> list[str]:
    """Adopts the archive if the store has none yet. Returns warnings, or raises ArchiveError.

    The store's own archive may be down, since live play does not need it.
    """
    if not (archive := store.archive_if_any()):
        return []
    try:
        if not has_archive(store):
            archive.database.adopt()
        try:
            archive.database.probe()
        except ArchiveUnreachable as error:
            return [f"Past matches get 503 until the archive answers. {error.cause}"]
    finally:
        # A supervisor has no further use for it.
        archive.database.close()
    return []
