"""The table of archived streams. It is truth: no row is ever deleted, or made shorter."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import orjson
import sqlalchemy as sql
import structlog

from events.store.archive.database import Database
from events.store.archive.errors import Damaged
from events.store.archive.rating_rows import RatingRows
from events.store.archive.tables import LEDGER_INDEXES, STREAMS
from events.store.archive.whole_stream import WholeStream

if TYPE_CHECKING:
    from events.store.redis_store import Store

_BY_ID = STREAMS.c.id == sql.bindparam("id")
_ONE = sql.select(STREAMS).where(_BY_ID)
# A match and a tournament have ids of the same form, and a request may name either as the other.
_OF_KIND = sql.and_(_BY_ID, STREAMS.c.kind == sql.bindparam("kind"))
_ONE_OF_KIND = sql.select(STREAMS).where(_OF_KIND)
_LENGTHS = sql.select(STREAMS.c.seq, STREAMS.c.side_lengths).where(_OF_KIND)
_SOME = sql.select(STREAMS).where(STREAMS.c.id.in_(sql.bindparam("ids", expanding=True)))
_PAGE = 200
# The streams that have been found damaged, for `/health`.
_DAMAGED_KEY = "proj:archive:damaged"

log = structlog.get_logger()


class Archive:
    """Every method raises ArchiveError if the database cannot be used."""

    def __init__(self, store: "Store", url: str) -> None:
        self._store = store
        self.database = Database(store, url)
        self.rating_history = RatingRows(self.database)

    def get(self, stream_id: str, kind: str | None = None) -> WholeStream | None:
        """Returns a stream, or None if it was never archived. Raises Damaged."""
        query, values = _ONE_OF_KIND if kind else _ONE, {"id": stream_id, "kind": kind}
        row = self.database.read(lambda c: c.execute(query, values).first())
        return None if row is None else self._checked(row)

    def body(self, stream_id: str) -> bytes:
        """Returns an archived stream as it is stored, once that is checked. Raises Damaged."""
        row = self.database.read(lambda c: c.execute(_ONE, {"id": stream_id}).one())
        self._checked(row)
        return bytes(row.body)

    def lengths(self, stream_id: str, kind: str) -> tuple[int, dict[str, int]]:
        """Returns the length of a log and of its side streams, without reading them."""
        values = {"id": stream_id, "kind": kind}
        row = self.database.read(lambda c: c.execute(_LENGTHS, values).first())
        try:
            return (0, {}) if row is None else (int(row.seq), dict(orjson.loads(row.side_lengths)))
        except (TypeError, ValueError):
            raise self.damaged(stream_id) from None

    def ids(self, kind: str) -> Iterator[str]:
        """Yields the id of every stream of a kind, in order, a page at a time."""
        query = sql.select(STREAMS.c.id).where(STREAMS.c.kind == kind).order_by(STREAMS.c.id)

        def page(after: str) -> Sequence[str]:
            following = query.where(STREAMS.c.id > after).limit(_PAGE)
            return self.database.read(lambda c: c.scalars(following).all())

        found = page("")
        while found:
            yield from found
            found = page(found[-1])

    def put(self, kind: str, streams: Sequence[WholeStream]) -> dict[str, WholeStream]:
        """Stores each stream that is new or later than its row, and reads them all back.

        Returns what the archive now holds, by id, leaving out what is damaged. So the caller must
        check that each `extends` its own before it deletes that.
        """
        ids = {"ids": [stream.id for stream in streams]}
        rows = {stream.id: _row(kind, stream) for stream in streams}

        def write(connection: sql.Connection) -> None:
            old = {row.id: row for row in connection.execute(_SOME, ids)}
            later = [s.id for s in streams if s.id not in old or _replaces(s, old[s.id])]
            if later:
                connection.execute(STREAMS.delete().where(STREAMS.c.id.in_(later)))
                connection.execute(STREAMS.insert(), [rows[each] for each in later])

        self.database.write(write)
        stored = self.database.read(lambda c: c.execute(_SOME, ids).all())
        return {row.id: stream for row in stored if (stream := _stream(row))}

    def ledger_indexes(self, match_hash: str) -> Sequence[int]:
        """Returns where the archived segments of the ledger have a match, latest first."""
        index = LEDGER_INDEXES.c.ledger_index
        query = sql.select(index).where(LEDGER_INDEXES.c.match_hash == match_hash)
        return self.database.read(lambda c: c.scalars(query.order_by(index.desc())).all())

    def file_ledger_indexes(self, match_hashes: Mapping[int, str]) -> None:
        rows = [{"ledger_index": index, "match_hash": of} for index, of in match_hashes.items()]

        def write(connection: sql.Connection) -> None:
            filed = LEDGER_INDEXES.c.ledger_index.in_(match_hashes)
            connection.execute(LEDGER_INDEXES.delete().where(filed))
            connection.execute(LEDGER_INDEXES.insert(), rows)

        self.database.write(write)

    def damaged(self, stream_id: str) -> Damaged:
        """Names a damaged row in the log, counts it for `/health`, and returns the error."""
        log.error("an archived row is damaged", match=stream_id)
        self._store.redis.hset(_DAMAGED_KEY, stream_id, 1)
        return Damaged(stream_id)

    def count_damaged(self) -> int:
        return int(self._store.redis.hlen(_DAMAGED_KEY))

    def forget_damage(self) -> None:
        """For a caller that is about to read every row again."""
        self._store.redis.delete(_DAMAGED_KEY)

    def _checked(self, row: sql.Row[Any]) -> WholeStream:
        if stream := _stream(row):
            return stream
        raise self.damaged(row.id)


def _columns(stream: WholeStream) -> dict[str, object]:
    return {
        "id": stream.id,
        "revision": stream.revision,
        "seq": len(stream.log),
        "head": stream.head,
        "side_lengths": orjson.dumps(stream.side_lengths).decode(),
    }


def _row(kind: str, stream: WholeStream) -> dict[str, object]:
    return {**_columns(stream), "kind": kind, "body": stream.packed()}


def _stream(row: sql.Row[Any]) -> WholeStream | None:
    """Returns a row's stream, or None if its body is damaged or disagrees with its columns."""
    try:
        stream = WholeStream.unpacked(row.id, row.body)
    except Damaged:
        return None
    agrees = all(getattr(row, name) == value for name, value in _columns(stream).items())
    return stream if agrees else None


def _replaces(stream: WholeStream, row: sql.Row[Any]) -> bool:
    if old := _stream(row):
        return stream.revision > old.revision and stream.extends(old)
    # Of a damaged row, whatever is left must show that `stream` is no shorter.
    try:
        return stream.extends(WholeStream.unpacked(row.id, row.body))
    except Damaged:
        return (
            row.head in (event["hash"] for event in stream.events())
            and stream.revision >= row.revision
        )
