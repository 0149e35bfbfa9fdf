"""Saves all that cannot be built again, while the service runs."""

from collections.abc import Callable, Collection, Iterator
from itertools import count, islice
from pathlib import Path

from events import times
from events.operations import (
    archive_records,
    backup_file,
    key_records,
    ledger_records,
    tournament_records,
)
from events.operations.backup_file import PAGE
from events.proof.keyring import Keyring
from events.store import Store
from events.store.archive.start_up import has_archive
from events.store.event_store import MATCHES, TOURNAMENTS, EventStore
from events.store.ledger.ledger import Ledger
from events.store.redis_store import META
from events.store.scanning import KeyScanner
from games.shapes import Json

# The kinds of key that are backed up, in the order of reading. The service goes on meanwhile, so
# whatever refers to something is read before it: a claim before the log that it names, a log before
# its players and its words, a token before its list, a subscriber's position before the outbox.
# The outbox follows the logs, so that no saved event lacks its entry. A restore drops any extra.
# Seeks follow the logs too, so that none is saved as open along with its match.
# The ledger and the tournaments are read after the first group. The archive is read before the
# last, so it has whatever has left Redis meanwhile.
TRUTH = (
    ("positions", "signers", "tournament"),
    ("claim", "tally", "retries", "notification-ids", "notifications", "webhooks", "deliveries"),
    ("log", "name", "token"),
    ("outbox", "links", "talk", "refusals", "words", "looks", "senders", "webhooks-due"),
    ("seek", "analysis"),
    ("player", "blocks", "tokens"),
)
# A restore makes these again, from the logs, the ledger, the seeks, the players and the time.
DERIVED = (
    *("store", "ledger", "ratings", "feed", "due", "pulse", "partial", "clock", "outages"),
    *("proj", "rq", "seeks", "tournaments", "tournament-feed", "names"),
)
# The codes of OAuth grants under way, which last for minutes and must never work a second time.
LEFT_OUT = ("grant",)


def kind_of(key: bytes) -> str:
    return key.partition(b":")[0].decode(errors="replace")


def back_up(store: Store, keyring: Keyring, path: Path, done: Callable[[int], None]) -> int:
    """Writes a backup, and returns how many matches it has.

    Raises StoreError, and leaves `path` as it was, if anything could be missing.
    """
    header = {"partitions": len(store.partitions), "at": times.stamp(store.clock.now())}
    matches = 0

    def counted() -> Iterator[Json]:
        nonlocal matches
        for record in _records(store, keyring):
            yield record
            if starts_a_match(record):
                matches += 1
                done(1)

    backup_file.write(path, header, counted())
    return matches


def starts_a_match(record: Json) -> bool:
    if record["kind"] == "archived":
        return not record["also_live"]
    return bool(record["kind"] == "log" and record["page"] == 0)


def _records(store: Store, keyring: Keyring) -> Iterator[Json]:
    """Yields every record. Each `kind` has a method in `restore.py` that puts it back."""
    scanner, log = KeyScanner(store), EventStore(store)
    yield from _from_redis(scanner, log, TRUTH[0])
    if store.redis.hget(META, "format") != b"1":
        yield from ledger_records.read(Ledger(store))
    yield from tournament_records.read(store)
    for kinds in TRUTH[1:-1]:
        yield from _from_redis(scanner, log, kinds)
    if has_archive(store):
        yield from archive_records.read(log)
    yield from _from_redis(scanner, log, TRUTH[-1])
    yield {"kind": "signing-keys", "secrets": keyring.secrets()}


def _from_redis(scanner: KeyScanner, log: EventStore, kinds: Collection[str]) -> Iterator[Json]:
    """Yields the records of these kinds of key. If SCAN names one twice, the later ones win."""
    for found in scanner.batches():
        keys = [key for key in found if kind_of(key) in kinds]
        for key in keys:
            if kind_of(key) == MATCHES.log:
                yield from _log_records(log, key.decode().rpartition(":")[2])
        others = [key for key in keys if kind_of(key) not in (MATCHES.log, TOURNAMENTS.log)]
        yield from key_records.read(log.store, others)


def _log_records(log: EventStore, match_id: str) -> Iterator[Json]:
    events = log.read_bytes(match_id)
    for page in count():
        if not (texts := [event.decode() for event in islice(events, PAGE)]):
            return
        yield {"kind": "log", "page": page, "id": match_id, "events": texts}
