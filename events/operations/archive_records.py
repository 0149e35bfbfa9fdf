"""Turns archived streams into a backup's records, and back. A record is one whole stream."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from events.operations import backup_file, tournament_records
from events.operations.backup_file import cannot_back_up
from events.store.archive import transfer
from events.store.archive.errors import Damaged
from events.store.archive.whole_stream import ERASED, WholeStream
from events.store.event_store import TOURNAMENTS, EventStore
from events.store.ledger.ledger import Ledger
from games.shapes import Json

if TYPE_CHECKING:
    from events.store.archive.streams import Archive

_BYTES_AT_ONCE = 8 << 20


def read(log: EventStore) -> Iterator[Json]:
    """Yields a record of each archived stream. Raises ArchiveError if one is damaged."""
    archive = log.store.archive_if_any()
    for stream_id in archive.ids(log.kind.name) if archive else ():
        try:
            body = log.store.archive.body(stream_id)
        except Damaged as error:
            raise cannot_back_up(error) from None
        live = transfer.read_whole(log, stream_id)
        if live and ERASED in live.tally:
            # The archive has the erased words until a worker has replaced its copy.
            body = live.packed()
        yield {
            "kind": "archived",
            "id": stream_id,
            "body": base64.b64encode(body).decode(),
            "also_live": live is not None,
        }


class Restorer:
    """Puts records into the archive, or into Redis if there is none. Redis's records come first."""

    def __init__(self, log: EventStore) -> None:
        self._log, self._held, self._bytes = log, list[WholeStream](), 0

    def add(self, record: Json) -> WholeStream | None:
        """Returns the copy in Redis that this record has replaced, if any."""
        stream = _stream(record)
        # A stream that moved during the backup may be in both parts, and in Redis's only partly.
        live = transfer.read_whole(self._log, stream.id)
        keep = live is not None and live.extends(stream)
        if not keep:
            transfer.discard(self._log, stream.id)
        if self._log.store.archive_url:
            self._held.append(stream)
            self._bytes += sum(map(len, stream.log))
            if self._bytes > _BYTES_AT_ONCE:
                self.finish()
        else:
            transfer.bring_back(self._log, stream, transfer.take_ticket(self._log, stream.id))
        return None if keep else live

    def finish(self) -> None:
        """Writes whatever is still held."""
        held, self._held, self._bytes = self._held, [], 0
        stored = self._log.store.archive.put(self._log.kind.name, held) if held else {}
        for stream in held:
            if stored.get(stream.id) != stream:
                raise Damaged(stream.id)


def repair(log: EventStore, path: Path) -> list[str]:
    """Replaces damaged rows with a backup's, where that is no shorter. Returns their ids."""
    archive, repaired = log.store.archive, list[str]()
    records = backup_file.read(path)
    next(records)
    tournaments = tournament_records.Pages()
    for record in records:
        if record["kind"] == "ledger" and record["entries"]:
            repaired += Ledger(log.store).repair([entry.encode() for entry in record["entries"]])
        if record["kind"] == "tournament" and (whole := tournaments.whole(record)):
            repaired += _repair_tournament(archive, whole)
        try:
            if record["kind"] == "archived":
                archive.get(record["id"])
        except Damaged:
            repaired += archive.put(log.kind.name, [_stream(record)])
    return repaired


def _repair_tournament(archive: "Archive", stream: WholeStream) -> list[str]:
    try:
        archive.get(stream.id)
    except Damaged:
        return list(archive.put(TOURNAMENTS.name, [stream]))
    return []


def _stream(record: Json) -> WholeStream:
    return WholeStream.unpacked(record["id"], base64.b64decode(record["body"]))
