"""Puts restored seeks back in their queues. A backup holds only their records."""

from events.store.event_store import EventStore
from events.store.scanning import KeyScanner
from events.store.seeks.seek import Seek, State
from events.store.seeks.store import OPEN, RECORD_PREFIX, Change, SeekStore

# How long a restored seek's player has to wait on it again. An outage extends that.
_LIFE_MS = 60_000


def requeue(log: EventStore) -> None:
    """Queues the restored seeks that still need it. The logs and the archive must be in place.

    Seeks are saved after the logs. So no seek is open whose match the backup has, and one whose
    match came too late for the backup can be opened again.
    """
    seeks, now = SeekStore(log.store), log.store.clock.now()
    for keys in KeyScanner(log.store).batches():
        names = (key.decode() for key in keys if key.startswith(RECORD_PREFIX.encode()))
        for seek in seeks.read([name.removeprefix(RECORD_PREFIX) for name in names]):
            if state := _restored_state(log, seek):
                changes = [Change(seek.ticket, seek.state, state)]
                seeks.change(
                    seek.pool, changes, expires_at=now + _LIFE_MS, table=state.table, table_due=now
                )


def _restored_state(log: EventStore, seek: Seek) -> State | None:
    """Returns the state from which a seek goes on, or None if it needs no queue and no task."""
    stage, table = seek.state
    if table is None:
        return OPEN if stage == "open" else None
    if not log.length(table.match):
        return OPEN
    # A match that had started may have been saved while it still waited.
    return State("matched", table) if stage != "started" or log.live_length(table.match) else None
