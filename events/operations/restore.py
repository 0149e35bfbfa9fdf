"""Fills an empty store from a backup."""

from collections.abc import Callable
from pathlib import Path

import orjson

from events.event import Event, hash_of
from events.match import Match, play
from events.match.pending_events import PendingEvents
from events.operations import backup, heartbeat
from events.proof.keyring import Keyring
from events.store import Store, StoreError
from events.store.outbox import OutboxEntry
from events.store.redis_store import META, RESTORING
from events.store.referee import WAITING_SECONDS, Referee
from events.times import millis
from games.shapes import Json

_TRUE_KINDS = {kind for kinds in backup.TRUTH for kind in kinds}
_CLOCK_TRIES = 5


def examine(path: Path) -> int:
    """Reads the whole file, and replays every match in it. Returns how many there are."""
    matches = 0
    for record in backup.read(path):
        if record.get("key", "").startswith("log:"):
            try:
                events = _events(record)
                sound = all(hash_of(event) == event["hash"] for event in events)
                matches += bool(Match.replayed(events))
            except (LookupError, TypeError, ValueError):
                sound = False
            if not sound:
                raise backup.damaged(path)
    return matches


def restore(
    store: Store,
    keys: Path,
    path: Path,
    done: Callable[[int], None],
    waiting_seconds: int = WAITING_SECONDS,
) -> int:
    """Restores a file that `examine` has passed. Returns how many matches were unfinished."""
    redis, records, unfinished = store.redis, backup.read(path), 0
    header, referee = next(records), Referee(store, waiting_seconds=waiting_seconds)
    if redis.hget(META, RESTORING) != header["at"].encode():
        _require_empty(store)
    # The service refuses to start while this is set, and the same restore may run again.
    partitions = max(header["partitions"], len(store.partitions))
    redis.hset(META, mapping={RESTORING: header["at"], "partitions": partitions})
    # From here until the service starts is an outage, for which the renewed decisions get credit.
    heartbeat.beat(store, range(partitions))
    for record in records:
        if "signing_keys" in record:
            Keyring(keys, record["signing_keys"])
            continue
        redis.delete(record["key"])
        if record["key"].startswith("log:"):
            unfinished += _restore_match(referee, _events(record), millis(header["at"]))
            done(1)
        elif "outbox" in record:
            _restore_outbox(referee, record)
        else:
            _restore_key(store, record)
    redis.hdel(META, RESTORING)
    return unfinished


def _require_empty(store: Store) -> None:
    if any(backup.kind_of(key) in _TRUE_KINDS for key in store.redis.scan_iter(count=1000)):
        raise StoreError("The store already has players or matches. Restore into an empty one.")


def _events(record: Json) -> list[Event]:
    return [orjson.loads(text) for text in record["stream"]]


def _restore_match(referee: Referee, events: list[Event], backup_at: int) -> bool:
    """Writes a whole log in one append, with its timers. Returns whether it is unfinished."""
    match = Match.replayed(events)
    for _ in range(_CLOCK_TRIES):
        pending = PendingEvents(match.copy(), now := referee.store.clock.now())
        pending.events = events.copy()
        if not match.over:
            play.renew(pending, backup_at)
        if referee.log.append(referee.change(pending), now).outcome == "appended":
            return not match.over
    raise StoreError(f"Match {match.id} could not be written. Stop the service, and restore again.")


def _restore_outbox(referee: Referee, record: Json) -> None:
    """Keeps the entries' numbers, and drops those of events that came too late for the backup."""
    for id_, stored in record["outbox"].items():
        entry = OutboxEntry.read(stored)
        event = referee.log.event(entry.stream_id, entry.seq)
        if event and event["hash"] == entry.hash:
            referee.store.redis.xadd(record["key"], {"entry": stored}, id=id_)


def _restore_key(store: Store, record: Json) -> None:
    key, pipeline = record["key"], store.redis.pipeline(transaction=False)
    if "hash" in record:
        pipeline.hset(key, mapping=record["hash"])
    if "zset" in record:
        pipeline.zadd(key, record["zset"])
    if "string" in record:
        pipeline.set(key, record["string"])
    for number, note in enumerate(record.get("stream", ()), 1):
        pipeline.xadd(key, {"note": note}, id=f"{number}-0")
    if "expires" in record:
        pipeline.pexpireat(key, record["expires"])
    pipeline.execute()
