"""A mirror's copy of the ledger on disk: its entries, its checkpoint and the server's keys."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from events.verify.parsing import Unreadable, read_keys
from service.mirror.files import replace_file


@dataclass(frozen=True)
class LedgerFolder:
    path: Path

    def contents(self) -> tuple[str, list[bytes], list[Any]]:
        """Returns the checkpoint, the entries and the keys, unchecked. Raises Unreadable."""
        try:
            note = (self.path / "checkpoint").read_text(encoding="utf-8-sig")
            with (self.path / "keys.json").open("rb") as file:
                keys = read_keys(file)
            entries = (self.path / "entries.jsonl").read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise Unreadable(str(error)) from None
        # An editor may have added or dropped white space, which is no forgery.
        note = "".join(f"{line.rstrip()}\n" for line in note.strip().split("\n"))
        return note, [line.encode() for line in entries.split("\n") if line.strip()], keys

    def write(self, note: str, lines: list[bytes], keys: list[Any]) -> None:
        """Saves the ledger. The checkpoint comes last, so that none of its entries is missing."""
        replace_file(self.path / "keys.json", json.dumps({"keys": keys}).encode())
        replace_file(self.path / "entries.jsonl", b"".join(line + b"\n" for line in lines))
        replace_file(self.path / "checkpoint", note.encode())


def ledger_folders(mirror: Path) -> list[LedgerFolder]:
    """Returns a mirror's ledger, and then any that the server has given in its place since."""
    paths = [mirror / "ledger", *sorted(mirror.glob("conflicts/ledger-*"))]
    return [LedgerFolder(path) for path in paths if (path / "checkpoint").exists()]
