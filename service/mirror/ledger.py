"""Follows a server's ledger, and finds what it has dropped or changed."""

import hashlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from events.proof.checkpoint import Checkpoint
from events.proof.ledger_entry import LedgerEntry, match_hash, match_hash_in
from events.verify.ledger import LedgerCopy, check_copy, signed_checkpoint
from events.verify.parsing import Unreadable
from events.verify.receipts import public_keys
from events.verify.redecide import Unsound
from service.mirror.files import replace_file
from service.mirror.ledger_folder import LedgerFolder, ledger_folders
from service.mirror.server import Absent, Server, ServerError


class Held(NamedTuple):
    folder: LedgerFolder
    note: str
    keys: list[Any]
    copy: LedgerCopy
    head: Checkpoint


class Followed(NamedTuple):
    # The server's present ledger, or None if it has none that holds together.
    ledger: LedgerCopy | None
    complaints: list[str]


def follow(server: Server, mirror: Path) -> Followed:
    """Extends the copy that the server's ledger starts with, or else keeps a new one beside it."""
    held = [_read(folder) for folder in ledger_folders(mirror)]
    try:
        note = server.get("/v1/ledger/checkpoint").decode(errors="replace")
    except Absent:
        # Release 1 has no ledger.
        return Followed(None, ["The server no longer has a ledger."] * bool(held))
    keys = server.json("/v1/keys", "keys", list)
    try:
        head = signed_checkpoint(note, public_keys(keys))
    except (Unsound, Unreadable):
        return Followed(None, ["The server's checkpoint is not signed with any of its keys."])
    for base in [*held, None]:
        if copy := _extended(server, base.copy if base else LedgerCopy(), head):
            break
    else:
        replace_file(kept := mirror / "conflicts" / _file_name(note), note.encode())
        return Followed(None, [f"The server's entries are not those that it signs in {kept}."])
    folder = base.folder if base else _new_folder(mirror, held)
    if base and base.head.origin != head.origin:
        replace_file(folder.path / _file_name(base.note), base.note.encode())
    if not (base and base.note == note):
        earlier = base.keys if base else []
        folder.write(note, copy.lines, keys + [key for key in earlier if key not in keys])
    others = [each for each in held if each is not base]
    return Followed(copy, [line for old in others for line in _lost(old, copy, head, mirror)])


def _new_folder(mirror: Path, held: list[Held]) -> LedgerFolder:
    if not held:
        return LedgerFolder(mirror / "ledger")
    paths = (mirror / f"conflicts/ledger-{number:03d}" for number in count(1))
    return LedgerFolder(next(path for path in paths if not path.exists()))


def _file_name(note: str) -> str:
    """Returns a checkpoint's file name. It hashes the whole note, as two may share a root."""
    return f"checkpoint-{hashlib.sha256(note.encode()).hexdigest()[:12]}"


def _read(folder: LedgerFolder) -> Held:
    try:
        note, lines, keys = folder.contents()
        return Held(folder, note, keys, *check_copy(note, lines, public_keys(keys)))
    except (Unsound, Unreadable):
        raise ServerError(f"{folder.path} is damaged. Move it away, and run this again.") from None


def _extended(server: Server, base: LedgerCopy, head: Checkpoint) -> LedgerCopy | None:
    """Returns the ledger that `head` signs, if that starts with `base`."""
    copy = LedgerCopy(base.lines)
    try:
        for entry in server.entries(len(base.lines), head.size):
            copy.add(entry)
    except (TypeError, ValueError):
        return None
    return copy if copy.is_signed_by(head) else None


def _lost(old: Held, now: LedgerCopy, head: Checkpoint, mirror: Path) -> Iterator[str]:
    if old.head.origin == head.origin:
        yield f"The server's ledger contradicts the one that it signed in {old.folder.path}."
    else:
        yield f"The server's new ledger, {head.origin}, does not extend {old.folder.path}."
    ids = {match_hash(path.stem): path.stem for path in mirror.glob("*.jsonl")}
    for entry in old.copy.entries():
        entries = now.entries_by_hash(of_match := match_hash_in(entry))
        if not any(_without_index(each) == _without_index(entry) for each in entries):
            name = entry.get("match") or ids.get(of_match, f"with the hash {of_match}")
            yield f"Match {name}: the ledger has {'changed' if entries else 'dropped'} its entry."


def _without_index(entry: LedgerEntry) -> LedgerEntry:
    return {**entry, "index": 0}
