"""Keeps a mirror's logs up to date. A log is replaced only by a sound one that extends it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from events.match.state import UNREADABLE
from events.proof.ledger_entry import LedgerEntry
from events.verify import report
from events.verify.ledger import LedgerCopy, is_in_log
from events.verify.parsing import Export, Unreadable, read_export
from events.verify.redecide import Unsound
from service.mirror.files import keep_conflict, replace_file
from service.mirror.server import Absent, Server, ServerError, is_safe_id


class Logs:
    def __init__(self, server: Server, folder: Path, ledger: LedgerCopy | None) -> None:
        self._server, self._folder, self._ledger = server, folder, ledger
        self.fetched = 0
        self.complaints: list[str] = []

    def held(self) -> list[str]:
        return [path.stem for path in self._folder.glob("*.jsonl") if is_safe_id(path.stem)]

    def update(self, match_id: str, listed_seq: int | None) -> None:
        """Fetches a match unless the copy here is current. `listed_seq` is the server's list's."""
        try:
            if not self._is_current(match_id, listed_seq):
                self._keep(match_id, self._server.get(f"/v1/matches/{match_id}/export"))
        except Absent:
            if not self._may_be_hidden(match_id):
                self.complaints.append(f"Match {match_id}: the server no longer has it as ended.")
        except (Unsound, Unreadable) as fault:
            self.complaints.append(f"Match {match_id}: {fault}")
        except ServerError as error:
            # One match that cannot be read must not keep the others out. A dead server raises here.
            self._server.get("/v1/keys")
            self.complaints.append(f"Match {match_id}: {error}")

    def _path(self, match_id: str) -> Path:
        return self._folder / f"{match_id}.jsonl"

    def _is_current(self, match_id: str, listed_seq: int | None) -> bool:
        try:
            last_line = self._path(match_id).read_bytes().rstrip().rpartition(b"\n")[2]
            head = json.loads(last_line)["head"]
            seq, digest = head["seq"], head["hash"]
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return False
        entries = self._ledger.entries_of(match_id) if self._ledger else []
        if entries and entries[-1]["hash"] != digest:
            return False
        # The server is asked about each match that its ledger and its list do not both vouch for.
        if entries and listed_seq == seq:
            return True
        return bool(self._server.json(f"/v1/matches/{match_id}/head", "hash", str) == digest)

    def _may_be_hidden(self, match_id: str) -> bool:
        """Whether a 404 may only mean that this run has no token for a private match."""
        old = self._saved(match_id)
        with suppress(*UNREADABLE):
            if old and old.events[0]["data"]["visibility"] == "private":
                return not self._ledger or bool(self._ledger.entries_of(match_id))
        return False

    def _saved(self, match_id: str) -> Export | None:
        with suppress(FileNotFoundError, Unreadable), self._path(match_id).open("rb") as file:
            return read_export(file)
        return None

    def _keep(self, match_id: str, content: bytes) -> None:
        """Saves a log. Raises Unsound, with both kept, if it contradicts what is here."""
        path, old = self._path(match_id), self._saved(match_id)
        if old is None:
            if path.exists() and not content.startswith(unreadable := path.read_bytes()):
                keep_conflict(self._folder, match_id, unreadable, "unreadable")
            replace_file(path, content)
            self.fetched += 1
        new = read_export(BytesIO(content))
        if old and new.events != old.events:
            if fault := _why_not_replace(old, new):
                kept = keep_conflict(self._folder, match_id, content)
                raise Unsound(f"{fault} It is kept as {kept}.")
            replace_file(path, content)
            self.fetched += 1
        if self._ledger:
            _require_entries(new, self._ledger.entries_of(match_id))


def _why_not_replace(old: Export, new: Export) -> str | None:
    if new.events[: len(old.events)] != old.events:
        return "The server's log does not extend the one saved here."
    return None if report.verify(new).sound else "The server's longer log is not sound."


def _require_entries(export: Export, entries: Iterable[LedgerEntry]) -> None:
    """Raises Unsound unless a log that was fetched after these entries agrees with them."""
    try:
        agrees = all(is_in_log(entry, export) for entry in entries)
    except UNREADABLE:
        raise Unreadable("Its log cannot be replayed. Run `hustings verify` on it.") from None
    if not agrees:
        raise Unsound("The server's log lacks an event that its ledger has.")
