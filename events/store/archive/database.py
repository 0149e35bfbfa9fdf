"""The archive's database: reading it, writing to it, and knowing that it is the store's own."""

import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sql
import structlog
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from events.store.archive.backends import WRITE_SECONDS, backend_for
from events.store.archive.errors import ArchiveError, ArchiveUnreachable
from events.store.archive.tables import OWNER, TABLES
from events.store.checks import ARCHIVED, META

if TYPE_CHECKING:
    from events.store.redis_store import Store

T = TypeVar("T")
Work = Callable[[sql.Connection], T]

ARCHIVE_FORMAT = 1
READ_SECONDS = 3.0
# After the database has hung, calls fail at once for this long.
_REST_SECONDS = 2.0

log = structlog.get_logger()


class Database:
    def __init__(self, store: "Store", url: str) -> None:
        self._store, self._backend = store, backend_for(url)
        self.address = self._backend.address
        self._engine = sql.create_engine(
            self._backend.dialect,
            creator=self._backend.connect,
            poolclass=sql.QueuePool,
            pool_timeout=READ_SECONDS,
            # A read is one statement, and `write` opens its own transaction.
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )
        self._identity: object = None
        self._hung: tuple[float, str] = (0.0, "")

    def read(self, work: Work[T], seconds: float = READ_SECONDS) -> T:
        """Runs `work`, perhaps twice, and returns its result. Raises ArchiveError."""

        def checked(connection: sql.Connection) -> T:
            if "checked" not in connection.info:
                self._check_owner(connection)
                connection.info["checked"] = True
            return work(connection)

        return self._run(checked, seconds)

    def write(self, work: Work[T], seconds: float = WRITE_SECONDS) -> T:
        """Like `read`, but in a transaction that is on disk when this returns. Writers queue."""
        return self.read(self._in_transaction(work), seconds)

    def purge(self) -> None:
        """Clears the earlier forms of rows from the database's files, where it can do that."""
        query = self._backend.purge
        if query and self.read(lambda c: c.exec_driver_sql(query).scalar(), WRITE_SECONDS):
            raise ArchiveUnreachable(f"A long read of the archive at {self.address} is under way.")

    def adopt(self) -> None:
        """Makes this the store's archive, for good, unless it is another store's."""
        redis = self._store.redis
        redis.hsetnx(META, "id", secrets.token_hex(16))
        store_id = self._store.confirmed("HGET", META, "id").decode()

        def create(connection: sql.Connection) -> None:
            TABLES.create_all(connection)
            if not connection.execute(sql.select(OWNER)).first():
                connection.execute(OWNER.insert().values(store=store_id, format=ARCHIVE_FORMAT))
            self._check_owner(connection)

        self._backend.prepare()
        self._run(self._in_transaction(create), WRITE_SECONDS)
        self._store.confirmed("HSET", META, ARCHIVED, 1)

    def probe(self) -> None:
        """Raises ArchiveError unless the store's own archive answers."""
        self._run(self._check_owner, READ_SECONDS)

    def close(self) -> None:
        """Closes the connections. More are opened when they are needed."""
        self._engine.dispose()

    def _check_owner(self, connection: sql.Connection) -> None:
        made = sql.inspect(connection).has_table(OWNER.name)
        owner = connection.execute(sql.select(OWNER)).first() if made else None
        if owner is None or owner.store.encode() != self._store.redis.hget(META, "id"):
            raise ArchiveError(
                f"The archive at {self.address} is {'another' if owner else 'not this'} store's. "
                "Set HUSTINGS_ARCHIVE_URL to the store's own, or for a new store to an empty one."
            )
        if owner.format > ARCHIVE_FORMAT:
            raise ArchiveError("The archive was written by a newer release. Upgrade Hustings.")

    def _in_transaction(self, work: Work[T]) -> Work[T]:
        def transaction(connection: sql.Connection) -> T:
            for statement in self._backend.begin:
                connection.exec_driver_sql(statement)
            # If this raises, the pool rolls back.
            result = work(connection)
            connection.exec_driver_sql("COMMIT")
            return result

        return transaction

    def _run(self, work: Work[T], seconds: float, *, retry: bool = True) -> T:
        if (began := time.monotonic()) < self._hung[0]:
            raise ArchiveUnreachable(self._hung[1])
        if (identity := self._backend.identity()) != self._identity:
            self.close()
            self._identity = identity
        try:
            with self._engine.connect() as connection:
                driver = connection.connection.dbapi_connection
                with self._backend.time_limit(driver, seconds):
                    return work(connection)
        except SQLAlchemyError as error:
            # SQLAlchemy's own text holds the statement.
            said = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
            cause = f"Cannot use the archive at {self.address}: {said}"
            if time.monotonic() - began > _REST_SECONDS:
                self._hung = time.monotonic() + _REST_SECONDS, cause
            elif retry and isinstance(error, DBAPIError) and error.connection_invalidated:
                # The pool held a connection from before the database was restarted.
                return self._run(work, seconds, retry=False)
            log.warning("archive failed", cause=cause)
            raise ArchiveUnreachable(cause) from None
