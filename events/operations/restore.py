"""Fills an empty store from a backup, a page at a time."""

from collections.abc import Callable
from pathlib import Path

import orjson
import structlog

from events.event import Event, hash_of
from events.match import Match, play
from events.match.event_types.clocks import MatchRestored
from events.match.pending_events import PendingEvents
from events.operations import (
    archive_records,
    backup,
    backup_file,
    heartbeat,
    key_records,
    ledger_records,
    seek_records,
    tournament_records,
)
from events.operations.errors import described
from events.proof.keyring import Keyring
from events.store import Store, StoreError
from events.store.checks import NAMES_PROTECTED
from events.store.event_store import MATCHES, TOURNAMENTS, EventStore
from events.store.keys import partition_of
from events.store.outbox import TALK, OutboxEntry, outbox_key, positions_key
from events.store.redis_store import META, RESTORING
from events.store.referee import WAITING_SECONDS, Referee
from events.store.scanning import KeyScanner
from events.times import millis
from games.shapes import Json

# A store on which the service has only been started has a public key, and is still empty.
_TRUE_KINDS = {kind for kinds in backup.TRUTH for kind in kinds} - {"signers"}
_CLOCK_TRIES = 5

log = structlog.get_logger()


def examine(path: Path) -> int:
    """Reads the whole file, and returns how many matches it has. Raises StoreError if damaged."""
    records = backup_file.read(path)
    next(records)
    try:
        return sum(map(backup.starts_a_match, records))
    except (LookupError, TypeError):
        raise backup_file.damaged(path) from None


def restore(
    store: Store,
    keys: Path,
    path: Path,
    done: Callable[[int], None],
    waiting_seconds: int = WAITING_SECONDS,
    file_archived: Callable[[], object] = lambda: None,
    rate: Callable[[], object] = lambda: None,
) -> int:
    """Restores a file that `examine` has passed. Returns how many matches were unfinished.

    `file_archived` builds the archive's lists, and `rate` the ratings, before the service starts.
    """
    redis, records = store.redis, backup_file.read(path)
    header, referee = next(records), Referee(store, waiting_seconds=waiting_seconds)
    if redis.hget(META, RESTORING) != header["at"].encode():
        _require_empty(store)
    # The service refuses to start while this is set, and the same restore may run again.
    partitions = max(header["partitions"], len(store.partitions))
    redis.hset(META, mapping={RESTORING: header["at"], "partitions": partitions})
    # From here until the service starts is an outage, for which the renewed decisions get credit.
    heartbeat.beat(store, range(partitions))
    logs = _LogRestorer(referee, millis(header["at"]), done)
    archived, ledger = archive_records.Restorer(referee.log), ledger_records.Restorer(referee)

    def add_archived(record: Json) -> None:
        if replaced := archived.add(record):
            logs.unfinished -= orjson.loads(replaced.log[-1])["type"] == MatchRestored.type
        done(backup.starts_a_match(record))

    by_kind: dict[str, Callable[[Json], object]] = {
        "log": logs.add,
        "archived": add_archived,
        "ledger": ledger.add,
        "tournament": tournament_records.Restorer(store).add,
        "key": lambda record: key_records.write(store, record),
        "signing-keys": lambda record: Keyring(keys, record["secrets"]),
    }
    for record in records:
        if record["kind"] != "log":
            logs.finish()
        by_kind[record["kind"]](record)
    logs.finish()
    archived.finish()
    file_archived()
    seek_records.requeue(referee.log)
    ledger.finish(header["at"], {p: _prune_outbox(referee.log, p) for p in range(partitions)})
    rate()
    # The backup may be release 1's, so the next start goes through its names.
    redis.hdel(META, RESTORING, NAMES_PROTECTED)
    return logs.unfinished


def _require_empty(store: Store) -> None:
    if store.archive_url and next(store.archive.ids(MATCHES.name), None):
        raise StoreError("The archive already has matches. Restore into an empty one.")
    for keys in KeyScanner(store).batches():
        if any(backup.kind_of(key) in _TRUE_KINDS for key in keys):
            raise StoreError("The store already has players or matches. Restore into an empty one.")


class _LogRestorer:
    """Copies logs in, and replays them on the way. It holds one page and one match's state.

    A log's last event is held back for an ordinary append, which sets the timers and the feed.
    """

    def __init__(self, referee: Referee, backup_at: int, done: Callable[[int], None]) -> None:
        self._referee, self._backup_at, self._done = referee, backup_at, done
        self.unfinished = 0
        self._id = ""
        self._copied = 0
        self._held: list[str] = []
        self._match: Match | None = None
        self._readable = True

    def add(self, record: Json) -> None:
        if record["page"] == 0:
            self.finish()
            self._id, self._copied, self._match, self._readable = record["id"], 0, None, True
            self._referee.store.redis.delete(MATCHES.log_key(self._id))
        *texts, last = self._held + record["events"]
        self._copy(texts)
        self._held = [last]

    def finish(self) -> None:
        """Completes the log under way, if there is one."""
        if not self._held:
            return
        [last], self._held = self._held, []
        if (event := self._replay(last)) and self._match:
            self._append(self._match, event)
            self.unfinished += not self._match.over
        else:
            self._copy([last])
            # The projector then finds it and counts it in /health, as it did before the backup.
            feed = MATCHES.feed_key(partition_of(self._id))
            latest = self._referee.store.redis.zrange(feed, -1, -1, withscores=True)
            self._referee.store.redis.zadd(feed, {self._id: latest[0][1] + 1 if latest else 1})
        self._done(1)

    def _copy(self, texts: list[str]) -> None:
        key, pipeline = MATCHES.log_key(self._id), self._referee.store.redis.pipeline(False)
        for text in texts:
            event, self._copied = self._replay(text), self._copied + 1
            fields = {"event": text, "hash": event["hash"]} if event else {"event": text}
            pipeline.xadd(key, fields, id=f"{self._copied}-0")
        pipeline.execute()

    def _replay(self, text: str) -> Event | None:
        """Applies and returns the next event. Returns None from the first broken one on."""
        if not self._readable:
            return None
        try:
            event: Event = orjson.loads(text)
            _check_link(event, self._id, self._copied + 1, self._match)
            if self._match:
                self._match.apply(event)
            else:
                self._match = Match.replayed([event])
        # The checksum shows that the store had it so. One broken log must not cost all the others.
        except Exception as error:
            self._readable = False
            where = {"match": self._id, "seq": self._copied + 1, **described(error)}
            log.error("A broken log is restored as it was, with no timers", **where)
            return None
        return event

    def _append(self, match: Match, last: Event) -> None:
        referee = self._referee
        for _ in range(_CLOCK_TRIES):
            pending = PendingEvents(match.copy(), now := referee.store.clock.now())
            pending.events = [last]
            if not match.over:
                play.renew(pending, self._backup_at)
            if referee.log.append(referee.change(pending), now).outcome == "appended":
                return
        raise StoreError(
            f"Match {match.id} could not be written. Stop the service, and restore again."
        )


def _check_link(event: Event, match_id: str, seq: int, before: Match | None) -> None:
    in_place = (event["match"], event["seq"]) == (match_id, seq)
    if not in_place or event["hash"] != hash_of(event) or (before and event["prev"] != before.hash):
        raise ValueError("The chain of hashes is broken.")


def _prune_outbox(events: EventStore, partition: int) -> int:
    """Drops the entries of events that came too late for the backup. Returns the last number left.

    The others keep their numbers.
    """
    redis, key, after = events.store.redis, outbox_key(partition), "-"
    while page := redis.xrange(key, after, "+", backup_file.PAGE):
        if late := [id_ for id_, fields in page if _is_late(events, fields)]:
            redis.xdel(key, *late)
        after = f"({page[-1][0].decode()}"
    last = max((int(id_[2:]) for id_, _ in redis.xrevrange(key, count=1)), default=0)
    # New entries may be numbered on from there, so no subscriber can be past it.
    for subscriber, position in redis.hgetall(positions := positions_key(partition)).items():
        redis.hset(positions, subscriber, min(int(position), last))
    return last


def _is_late(events: EventStore, fields: dict[bytes, bytes]) -> bool:
    try:
        entry = OutboxEntry.read(fields[b"entry"])
        if entry.kind == TALK:
            return events.lengths(entry.stream_id, [TALK])[1] < entry.seq
        if entry.kind == TOURNAMENTS.name:
            events = EventStore(events.store, TOURNAMENTS)
        event = events.event(entry.stream_id, entry.seq)
        return not event or event["hash"] != entry.hash
    except (LookupError, TypeError, ValueError):
        # A broken entry or event stays, for the subscribers to set aside.
        return False
