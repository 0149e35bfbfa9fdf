"""The archive's tables."""

import sqlalchemy as sql

TABLES = sql.MetaData()
# Text that sorts by its bytes, as in Redis, whatever the database's locale.
Key = sql.Text().with_variant(sql.Text(collation="C"), "postgresql")

# One row: whose archive this is.
OWNER = sql.Table(
    "hustings_archive",
    TABLES,
    sql.Column("store", Key, primary_key=True),
    sql.Column("format", sql.Integer, nullable=False),
)
# The truth. `body` is `WholeStream.packed`, and the other columns follow from it.
STREAMS = sql.Table(
    "hustings_streams",
    TABLES,
    sql.Column("id", Key, primary_key=True),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("seq", sql.Integer, nullable=False),
    sql.Column("head", sql.Text, nullable=False),
    # JSON: the length of each side stream.
    sql.Column("side_lengths", sql.Text, nullable=False),
    sql.Column("body", sql.LargeBinary, nullable=False),
)

# The rest are projections. This one has what lists show of each match.
ROWS = sql.Table(
    "hustings_rows",
    TABLES,
    sql.Column("id", Key, primary_key=True),
    sql.Column("seq", sql.Integer, nullable=False),
    sql.Column("body", sql.LargeBinary, nullable=False),
)
# A match's place in each of its lists. A place ends in the match's id.
ENTRIES = sql.Table(
    "hustings_entries",
    TABLES,
    sql.Column("list", Key, primary_key=True),
    sql.Column("place", Key, primary_key=True),
    sql.Column("id", Key, nullable=False, index=True),
    sqlite_with_rowid=False,
)
# The length of each list, so that a player's record costs the same however long it is.
TOTALS = sql.Table(
    "hustings_totals",
    TABLES,
    sql.Column("list", Key, primary_key=True),
    sql.Column("total", sql.Integer, nullable=False),
    sqlite_with_rowid=False,
)
# Where the ledger's archived segments have each match.
LEDGER_INDEXES = sql.Table(
    "hustings_ledger_indexes",
    TABLES,
    sql.Column("ledger_index", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("match_hash", Key, nullable=False, index=True),
    sqlite_with_rowid=False,
)
# Each player's rating changes, and how each match was counted, by the entry that brought it about.
RATING_HISTORY = sql.Table(
    "hustings_rating_history",
    TABLES,
    sql.Column("list", Key, primary_key=True),
    sql.Column("ledger_index", sql.BigInteger, primary_key=True, autoincrement=False, index=True),
    sql.Column("body", sql.Text, nullable=False),
    sqlite_with_rowid=False,
)
