"""A backup's file: gzipped JSON Lines, with a header, then records, then a checksum.

A record is an object whose `kind` says how to restore it. None grows with the store.
"""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from events.folders import sync_folder
from events.store import StoreError
from events.store.archive.errors import ArchiveError, Damaged
from events.store.redis_store import STORE_FORMAT
from games.shapes import Json

FORMAT, VERSION = "hustings-backup", 2
# The most events, entries or fields in one record. A longer key takes several, one after another.
PAGE = 200
# Version 1 has each key on one line, however long.
_LONGEST_LINE = 1 << 32


def write(path: Path, header: Json, records: Iterable[Json]) -> None:
    """Writes the file whole or not at all, for its owner only."""
    header = {"format": FORMAT, "version": VERSION, "store_format": STORE_FORMAT, **header}
    digest = hashlib.sha256()
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as partial:
        with gzip.GzipFile(filename="", mode="wb", fileobj=partial, compresslevel=3) as file:
            for value in chain([header], records):
                line = orjson.dumps(value) + b"\n"
                digest.update(line)
                file.write(line)
            file.write(orjson.dumps({"sha256": digest.hexdigest()}) + b"\n")
        partial.flush()
        os.fsync(partial.fileno())
        os.link(partial.name, whole := f"{partial.name}.whole")
        Path(whole).replace(path)
    sync_folder(path.parent)


def read(path: Path) -> Iterator[Json]:
    """Yields the header, then each record. Raises StoreError, at the end, if it is damaged."""
    digest = hashlib.sha256()
    try:
        with gzip.open(path) as file:
            header = orjson.loads(line := file.readline(_LONGEST_LINE))
            _check_header(path, header)
            digest.update(line)
            yield header
            while "sha256" not in (value := orjson.loads(line := file.readline(_LONGEST_LINE))):
                digest.update(line)
                yield from _from_version_1(value) if header["version"] == 1 else [value]
            if value["sha256"] == digest.hexdigest() and not file.read(1):
                return
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, LookupError):
        pass
    raise damaged(path)


def damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is cut off, damaged or no backup. Nothing has been restored.")


def cannot_back_up(row: Damaged) -> ArchiveError:
    advice = "Nothing has been written. Run `hustings archive --repair` first."
    return ArchiveError(f"{row.cause} {advice}")


def _check_header(path: Path, header: Any) -> None:
    if header["format"] != FORMAT:
        raise damaged(path)
    if header["version"] > VERSION or header["store_format"] > STORE_FORMAT:
        raise StoreError(f"{path} was made by a newer release. Upgrade Hustings.")


def _from_version_1(old: Json) -> Iterator[Json]:
    """Yields the records that say the same as one line of release 1's."""
    if "signing_keys" in old:
        yield {"kind": "signing-keys", "secrets": old["signing_keys"]}
    elif "stream" not in old:
        yield {"kind": "key", "page": 0, **old}
    else:
        key = old["key"]
        for page, start in enumerate(range(0, len(old["stream"]), PAGE)):
            texts = old["stream"][start : start + PAGE]
            if key.startswith("log:"):
                yield {"kind": "log", "page": page, "id": key.rpartition(":")[2], "events": texts}
            else:
                notes = {f"{n}-0": {"note": text} for n, text in enumerate(texts, start + 1)}
                yield {"kind": "key", "page": page, "key": key, "stream": notes}
