"""Reads exports, receipts and keys, in whatever form they were saved."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Any, cast

from events.event import FORMAT_VERSION, KNOWN_VERSIONS, Event
from events.proof import export, tournament_export
from games.shapes import Json

# The longest real match is under 5 MB and 10,000 events.
LARGEST_FILE = 64 * 1024 * 1024
MOST_VALUES = 100_000
_SPACE = re.compile(r"[\s\ufeff]*")


class Unreadable(Exception):
    """The file cannot be checked: it is cut off, too large, or of an unknown format or version."""


@dataclass(frozen=True)
class Export:
    """A parsed export. Only its structure has been checked. `match` may be a tournament's id."""

    match: str
    players: dict[str, str]
    keys: list[Any]
    events: list[Json]
    head: Json

    def between(self, first: int, last: int) -> list[Event]:
        """Returns the events from one `seq` to another. Use it on a part that has been checked."""
        return cast(list[Event], self.events[first - 1 : last])


def read_export(file: IO[bytes]) -> Export:
    """Parses a match's export, which may be gzipped. Raises Unreadable."""
    return _read_log(file, export.FORMAT, "match")


def read_tournament(file: IO[bytes]) -> Export:
    """Parses a tournament's export. Raises Unreadable."""
    return _read_log(file, tournament_export.FORMAT, "tournament")


def holds_tournament(file: IO[bytes]) -> bool:
    _, first = next(_values(file), (1, None))
    return isinstance(first, dict) and first.get("format") == tournament_export.FORMAT


def _read_log(file: IO[bytes], format_: str, kind: str) -> Export:
    values = _values(file)
    line, first = next(values, (1, None))
    header = _header(line, first, format_, kind)
    events: list[Json] = []
    for line, value in values:
        if not isinstance(value, dict):
            raise Unreadable(f"Line {line} is not an event: it is not a JSON object.")
        if value.keys() == {"head"} and isinstance(value["head"], dict):
            for extra, _ in values:
                raise Unreadable(f"Line {extra} follows the signed head. A file holds one {kind}.")
            names = {id_: name for id_, name in header["players"].items() if isinstance(name, str)}
            return Export(header[kind], names, header["keys"], events, value["head"])
        events.append(value)
    raise Unreadable(f"The file is cut off after line {line}: the signed head is missing.")


def read_receipts(file: IO[bytes]) -> list[Json]:
    """Parses bare receipts, or the replies that they came in. Raises Unreadable."""
    receipts = []
    for line, value in _values(file):
        found = value.get("receipt", value.get("head", value)) if isinstance(value, dict) else None
        if not (isinstance(found, dict) and {"match", "signature"} <= found.keys()):
            raise Unreadable(f"Line {line} is not a receipt, or a reply that holds one.")
        receipts.append(found)
    return receipts


def holds_receipts(file: IO[bytes]) -> bool:
    """Whether a file starts with a receipt, or with a reply that holds one."""
    _, first = next(_values(file), (1, None))
    return isinstance(first, dict) and bool({"receipt", "signature"} & first.keys())


def read_proofs(file: IO[bytes]) -> list[Json]:
    """Parses saved replies of /v1/matches/{id}/proof. Raises Unreadable."""
    proofs, parts = [], {"entry": dict, "checkpoint": str, "hashes": list}
    for line, value in _values(file):
        if not (isinstance(value, dict) and all(type(value.get(k)) is parts[k] for k in parts)):
            raise Unreadable(f"Line {line} is not a proof. Save the reply of a match's /proof.")
        proofs.append(value)
    return proofs


def read_keys(file: IO[bytes]) -> list[Any]:
    """Parses a saved reply of /v1/keys. Raises Unreadable."""
    line, value = next(_values(file), (1, None))
    if not (isinstance(value, dict) and isinstance(value.get("keys"), list)):
        raise Unreadable(f"Line {line} is not a key set. Save the reply of /v1/keys.")
    return list(value["keys"])


def _header(line: int, header: Any, format_: str, kind: str) -> Json:
    if header is None:
        raise Unreadable("Line 1: the file is empty.")
    if not isinstance(header, dict) or header.get("format") != format_:
        refused = isinstance(header, dict) and "code" in header and "detail" in header
        why = f"an error from a server: {header['detail']!s:.200}" if refused else "not an export."
        raise Unreadable(f"Line {line} is {why} An export starts with a `{format_}` header.")
    if header.get("version") not in KNOWN_VERSIONS:
        raise Unreadable(
            f"Line {line}: the export has version {header.get('version')!r:.20}, and this release "
            f"reads up to version {FORMAT_VERSION}. Upgrade Hustings."
        )
    for name, shape in ((kind, str), ("players", dict), ("keys", list)):
        if not isinstance(header.get(name), shape):
            raise Unreadable(f"Line {line}: the header's `{name}` is missing or malformed.")
    return header


def _values(file: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Yields each JSON value with its line number, in any layout. A list yields its items."""
    text = _text(file)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
    if _SPACE.fullmatch(text):
        raise Unreadable("Line 1: the file is empty.")
    line, counted, at, values = 1, 0, 0, 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            last = not re.search("[\n}]", text[error.pos :].strip()) and text[counted] in "{["
            why = "The file is cut off in" if last else "There is no JSON in"
            raise Unreadable(f"{why} line {error.lineno}, at column {error.colno}.") from None
        except RecursionError:
            raise Unreadable(f"Line {line} is nested too deep.") from None
        except ValueError as error:
            raise Unreadable(f"Line {line} cannot be read: {error}") from None
        items = value if isinstance(value, list) else [value]
        if (values := values + max(1, len(items))) > MOST_VALUES:
            raise Unreadable(f"Line {line}: the file has more than {MOST_VALUES:,} entries.")
        yield from ((line, item) for item in items)


def _number(text: str) -> float:
    """Parses 1.0 as 1, since they have the same canonical form."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Builds an object, refusing a repeated field: parsers differ on which copy counts."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("an object has the same field twice.")
    return fields


def _text(file: IO[bytes]) -> str:
    raw = file.read(LARGEST_FILE + 1)
    if raw.startswith(b"\x1f\x8b") and len(raw) <= LARGEST_FILE:
        try:
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(LARGEST_FILE + 1)
        except (OSError, EOFError, zlib.error):
            raise Unreadable("The gzip file is cut off or damaged.") from None
    if len(raw) > LARGEST_FILE:
        raise Unreadable(f"The file is over {LARGEST_FILE >> 20} MB, compressed or not.")
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(f"Line {line} is not {encoding.upper()} text, or is cut off.") from None
