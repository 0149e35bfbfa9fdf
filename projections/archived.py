"""The lists of archived matches, in SQL. Like every projection, they can be built again."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

import orjson
import sqlalchemy as sql

from events.event import canonical
from events.store.archive.errors import Damaged
from events.store.archive.streams import Archive
from events.store.archive.tables import ENTRIES, ROWS, STREAMS, TOTALS
from events.store.archive.whole_stream import compressed, decompressed
from games.shapes import Json
from projections.store import Projection, with_added_fields

# The list that every archived match is in.
_EVERY_MATCH = "archived"
_RECOUNT_SECONDS = 3600

_IDS: sql.BindParameter[str] = sql.bindparam("ids", expanding=True)
_LISTS: sql.BindParameter[str] = sql.bindparam("lists", expanding=True)
_ROWS = sql.select(ROWS.c.id, ROWS.c.body).where(ROWS.c.id.in_(_IDS))
_TOTALS = sql.select(TOTALS).where(TOTALS.c.list.in_(_LISTS))
_PLACES = sql.select(ENTRIES.c.place).where(ENTRIES.c.list == sql.bindparam("list"))
_PLACES = _PLACES.limit(sql.bindparam("limit"))
_RISING = _PLACES.where(ENTRIES.c.place > sql.bindparam("past")).order_by(ENTRIES.c.place)
_FALLING = _PLACES.where(ENTRIES.c.place < sql.bindparam("past")).order_by(ENTRIES.c.place.desc())
# One statement sees one state of the archive. The ids are written out, as they may be very many.
_TOTALS_WITHOUT = _TOTALS.union_all(
    sql.select(ENTRIES.c.list, -sql.func.count())
    .where(ENTRIES.c.list.in_(_LISTS))
    .where(ENTRIES.c.place.in_(sql.bindparam("ids", expanding=True, literal_execute=True)))
    .group_by(ENTRIES.c.list)
)


class ArchivedLists:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._database = archive, archive.database

    def filed(self, name: str, past: str | None, limit: int, rising: bool) -> Sequence[str]:
        """Returns the places of a list that follow `past`, from high to low unless `rising`."""
        values = {"list": name, "past": past or ("" if rising else "~"), "limit": limit}
        return self._database.read(
            lambda c: c.scalars(_RISING if rising else _FALLING, values).all()
        )

    def rows(self, match_ids: Sequence[str]) -> dict[str, Json]:
        """Returns rows by id. One that is damaged is reported, and left out."""
        rows = {}
        for id_, body in self._database.read(lambda c: c.execute(_ROWS, {"ids": match_ids}).all()):
            with suppress(Damaged):
                if (row := orjson.loads(decompressed(id_, body)))["summary"]["id"] == id_:
                    rows[id_] = with_added_fields(row)
            if id_ not in rows:
                self._archive.damaged(id_)
        return rows

    def counts(self, lists: Sequence[str], without: Collection[str] = ()) -> list[int]:
        """Returns the length of each list. `without` leaves matches out of lists with no order."""
        query, values = _TOTALS_WITHOUT if without else _TOTALS, {"lists": lists, "ids": [*without]}
        counts = Counter[str]()
        for name, total in self._database.read(lambda c: c.execute(query, values).all()):
            counts[name] += total
        return [counts[name] for name in lists]

    def total(self) -> int:
        """Returns how many matches are archived."""
        return self.counts([_EVERY_MATCH])[0]

    def put(self, projections: Sequence[Projection], *, rebuilding: bool = False) -> None:
        """Files each match, unless a later event of it is already filed."""

        def write(connection: sql.Connection) -> None:
            ids = [each.match for each in projections]
            if rebuilding:
                # A row's own `seq` may be what is wrong.
                known = sql.select(STREAMS.c.id, STREAMS.c.seq).where(STREAMS.c.id.in_(ids))
            else:
                known = sql.select(ROWS.c.id, ROWS.c.seq).where(ROWS.c.id.in_(ids))
            seqs = dict(connection.execute(known).all())
            if current := [each for each in projections if each.seq >= seqs.get(each.match, 0)]:
                _replace(connection, current)

        self._database.write(write)

    def recount(self) -> None:
        """Deletes what is filed of no archived match, and counts every list again."""

        def write(connection: sql.Connection) -> None:
            for table in (ROWS, ENTRIES):
                archived = sql.exists().where(STREAMS.c.id == table.c.id)
                connection.execute(table.delete().where(~archived))
            connection.execute(TOTALS.delete())
            totals = sql.select(ENTRIES.c.list, sql.func.count()).group_by(ENTRIES.c.list)
            connection.execute(TOTALS.insert().from_select(["list", "total"], totals))

        self._database.write(write, _RECOUNT_SECONDS)


def _replace(connection: sql.Connection, projections: Sequence[Projection]) -> None:
    ids = [each.match for each in projections]
    rows = [
        {"id": p.match, "seq": p.seq, "body": compressed(canonical(p.row))} for p in projections
    ]
    entries = [_entry(p.match, entry) for p in projections for entry in {_EVERY_MATCH, *p.entries}]
    changes = Counter(entry["list"] for entry in entries)
    changes.subtract(connection.scalars(sql.select(ENTRIES.c.list).where(ENTRIES.c.id.in_(ids))))
    for table, values in ((ROWS, rows), (ENTRIES, entries)):
        connection.execute(table.delete().where(table.c.id.in_(ids)))
        connection.execute(table.insert(), values)
    lists = list(changes)
    changes.update(dict(connection.execute(_TOTALS, {"lists": lists}).all()))
    connection.execute(TOTALS.delete().where(TOTALS.c.list.in_(lists)))
    connection.execute(TOTALS.insert(), [{"list": k, "total": n} for k, n in changes.items()])


def _entry(match_id: str, entry: str) -> dict[str, str]:
    """An entry is a list's name, followed by `|` and a time if the list has an order."""
    name, _, time = entry.rpartition("|")
    place = f"{time}|{match_id}" if name else match_id
    return {"list": name or entry, "place": place, "id": match_id}
