"""Saves all that cannot be built again as one file: gzipped JSON Lines, ending in a checksum."""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import orjson

from events import times
from events.proof.keyring import Keyring
from events.store import Store, StoreError
from events.store.event_store import EventStore
from events.store.redis_store import STORE_FORMAT
from games.shapes import Json

FORMAT, VERSION = "hustings-backup", 1

# The kinds of key that are backed up, in the order of reading. The service goes on meanwhile, so
# whatever refers to something is read before it: a claim before the log that it names, a log before
# its players and its words, a token before its list, a subscriber's position before the outbox.
# The outbox follows the logs, so that no saved event lacks its entry. A restore drops any extra.
TRUTH = (
    ("positions",),
    ("claim", "tally", "retries"),
    ("log", "name", "token"),
    ("outbox", "player", "tokens", "links", "talk", "refusals", "words", "looks"),
)
# A restore makes these again, from the logs and the time.
DERIVED = ("store", "feed", "due", "pulse", "partial", "clock", "outages", "proj", "rq")
_KEYS_AT_ONCE = 100
_LONGEST_LINE = 1 << 30


def kind_of(key: bytes) -> str:
    return key.partition(b":")[0].decode(errors="replace")


def back_up(store: Store, keyring: Keyring, path: Path, done: Callable[[int], None]) -> int:
    """Writes a backup, whole or not at all and for its owner only. Returns how many matches."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "store_format": STORE_FORMAT,
        "partitions": len(store.partitions),
        "at": times.stamp(store.clock.now()),
    }
    digest, matches = hashlib.sha256(), 0
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as partial:
        with gzip.GzipFile(filename="", mode="wb", fileobj=partial, compresslevel=3) as file:

            def write(value: Json) -> None:
                line = orjson.dumps(value) + b"\n"
                digest.update(line)
                file.write(line)

            write(header)
            for record in _records(store):
                write(record)
                if record["key"].startswith("log:"):
                    matches += 1
                    done(1)
            write({"signing_keys": keyring.secrets()})
            write({"sha256": digest.hexdigest()})
        partial.flush()
        os.fsync(partial.fileno())
        os.link(partial.name, whole := f"{partial.name}.whole")
        Path(whole).replace(path)
    return matches


def read(path: Path) -> Iterator[Json]:
    """Yields the header, each record and the signing keys. Raises at the end if it is damaged."""
    digest = hashlib.sha256()
    try:
        with gzip.open(path) as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                value = orjson.loads(line)
                if number == 1:
                    _check_header(path, value)
                if "sha256" in value:
                    if value["sha256"] == digest.hexdigest() and not file.read(1):
                        return
                    break
                digest.update(line)
                yield value
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, LookupError):
        pass
    raise damaged(path)


def damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is cut off, damaged or no backup. Nothing has been restored.")


def _check_header(path: Path, header: Any) -> None:
    if header["format"] != FORMAT:
        raise damaged(path)
    if header["version"] > VERSION or header["store_format"] > STORE_FORMAT:
        raise StoreError(f"{path} was made by a newer release. Upgrade Hustings.")


def _records(store: Store) -> Iterator[Json]:
    """Yields a record for each key. SCAN can name a key twice, and the later record is newer."""
    log = EventStore(store)
    for kinds in TRUTH:
        batch = []
        for key in store.redis.scan_iter(count=1000):
            if kind_of(key) == log.kind.log and log.kind.log in kinds:
                events = log.read_bytes(key.decode().rpartition(":")[2])
                yield {"key": key.decode(), "stream": [event.decode() for event in events]}
            elif kind_of(key) in kinds:
                batch.append(key)
            if len(batch) == _KEYS_AT_ONCE:
                yield from _read(store, batch)
                batch = []
        yield from _read(store, batch)


def _read(store: Store, keys: list[bytes]) -> Iterator[Json]:
    pipeline = store.redis.pipeline(transaction=False)
    for key in keys:
        pipeline.type(key).pexpiretime(key)
    found = pipeline.execute()
    types, expiries = found[::2], found[1::2]
    readers = {
        b"hash": pipeline.hgetall,
        b"stream": pipeline.xrange,
        b"zset": lambda key: pipeline.zrange(key, 0, -1, withscores=True),
    }
    for key, type_ in zip(keys, types, strict=True):
        readers.get(type_, pipeline.get)(key)
    for key, type_, expiry, value in zip(keys, types, expiries, pipeline.execute(), strict=True):
        if value:
            expires = {"expires": expiry} if expiry > 0 else {}
            yield {"key": key.decode(), **expires, **_contents(kind_of(key), type_, value)}


def _contents(kind: str, type_: bytes, value: Any) -> Json:
    if kind == "outbox":
        return {"outbox": {id_.decode(): fields[b"entry"].decode() for id_, fields in value}}
    if type_ == b"stream":
        return {"stream": [fields[b"note"].decode() for _, fields in value]}
    if type_ == b"hash":
        return {"hash": {name.decode(): held.decode() for name, held in value.items()}}
    if type_ == b"zset":
        return {"zset": {member.decode(): score for member, score in value}}
    return {"string": value.decode()}
