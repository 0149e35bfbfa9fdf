"""The archive's table of rating history. A row is a list's name, a ledger index and JSON."""

from collections.abc import Sequence

import sqlalchemy as sql

from events.store.archive.database import Database
from events.store.archive.tables import RATING_HISTORY

Row = tuple[str, int, str]

_LIST, _INDEX = RATING_HISTORY.c.list, RATING_HISTORY.c.ledger_index
_DELETE_ONE = RATING_HISTORY.delete().where(
    sql.bindparam("list") == _LIST, sql.bindparam("ledger_index") == _INDEX
)


class RatingRows:
    """Every method raises ArchiveError if the database cannot be used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, name: str, indexes: range, limit: int, *, newest_first: bool) -> Sequence[Row]:
        query = sql.select(RATING_HISTORY).filter_by(list=name).where(_within(indexes))
        page = query.order_by(_INDEX.desc() if newest_first else _INDEX).limit(limit)
        return self._database.read(lambda c: [tuple(row) for row in c.execute(page)])

    def put(self, rows: Sequence[Row], replacing: range | None = None) -> None:
        """Stores rows in place of those with their keys, or of all that are in `replacing`."""
        values = [dict(zip(RATING_HISTORY.c.keys(), row, strict=True)) for row in rows]

        def write(connection: sql.Connection) -> None:
            if replacing is None:
                connection.execute(_DELETE_ONE, values)
            else:
                connection.execute(RATING_HISTORY.delete().where(_within(replacing)))
            if values:
                connection.execute(RATING_HISTORY.insert(), values)

        self._database.write(write)


def _within(indexes: range) -> sql.ColumnElement[bool]:
    return _INDEX.between(indexes.start, indexes.stop - 1)
