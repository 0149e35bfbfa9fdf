"""The subscriber that gives the matches of all partitions one order, exactly once."""

from functools import partial

from events.match import Match
from events.match.state import OVER
from events.proof.ledger_entry import entry_for, match_hash
from events.store.event_store import MATCHES
from events.store.ledger.ledger import Ledger
from events.store.outbox import OutboxEntry, Place
from events.store.referee import Referee
from events.store.subscribers import Subscriber


def ledger_subscriber(ledger: Ledger, referee: Referee) -> Subscriber:
    return Subscriber(ledger.store, "ledger", partial(_handle, ledger, referee))


def enter(ledger: Ledger, referee: Referee, match: Match, place: Place | None = None) -> None:
    """Adds an entry for a match as it stands, unless that event or a later one has one.

    An entry and its partition's mark are written together. So a place past the mark is new, and
    only a repeat or a late retry has to search the ledger, which may need the archive.
    """
    while True:
        size, _, marks = ledger.head()
        is_new = place is not None and place.number > marks.get(place.partition, 0)
        if not is_new and is_entered(ledger, referee, match.id, match.seq):
            return
        if ledger.append([entry_for(match, size)], dict([place]) if place and is_new else {}):
            return


def is_entered(ledger: Ledger, referee: Referee, match_id: str, seq: int) -> bool:
    """Whether the ledger has an entry for this event of a match, or for a later one."""
    latest = next(ledger.indexes_of(match_hash(match_id)), None)
    if latest is None:
        return False
    entered = ledger.entry(latest)["hash"]
    return any(event["hash"] == entered for event in referee.log.read(match_id, seq))


def _handle(ledger: Ledger, referee: Referee, entry: OutboxEntry, place: Place) -> None:
    if entry.kind == MATCHES.name and entry.status in OVER:
        enter(ledger, referee, referee.after_entry(entry), place)
