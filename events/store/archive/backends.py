"""All that differs between SQLite and PostgreSQL."""

import os
import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Protocol

from events.store.archive.errors import ArchiveError

WRITE_SECONDS = 30
_SQLITE = "sqlite:///"
_UNNAMED = {"host": "", "port": 5432, "dbname": ""}


class Backend(Protocol):
    # SQLAlchemy's name for the driver.
    dialect: str
    # Where the archive is, without any password.
    address: str
    # Statements that open a durable transaction and take the archive's one lock for writing.
    begin: tuple[str, ...]
    # A query that clears earlier forms of rows from the files, and gives 0 unless it was held up.
    purge: str | None

    def prepare(self) -> None:
        """Makes a place for a new archive, unless there is one."""

    def connect(self) -> Any: ...

    def identity(self) -> object:
        """Returns a value that changes when open connections no longer reach the archive."""

    def time_limit(self, connection: Any, seconds: float) -> AbstractContextManager[object]:
        """Makes whatever the driver's connection is doing fail after so long."""


def backend_for(url: str) -> Backend:
    return SQLite(Path(url.removeprefix(_SQLITE))) if url.startswith(_SQLITE) else PostgreSQL(url)


class SQLite:
    dialect = "sqlite://"
    begin: tuple[str, ...] = ("BEGIN IMMEDIATE",)
    purge: str | None = "PRAGMA wal_checkpoint(TRUNCATE)"

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().absolute()
        self.address = str(self._path)

    def prepare(self) -> None:
        try:
            # It holds private matches. SQLite gives its other files the same mode.
            self._path.touch(mode=0o600)
        except OSError as error:
            raise ArchiveError(f"Cannot make {self._path}: {error.strerror}.") from None

    def connect(self) -> sqlite3.Connection:
        uri = f"{self._path.as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, WRITE_SECONDS, uri=True, check_same_thread=False)
        # With a write-ahead log no reader waits for a writer, which would block a web process.
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        # Otherwise erased words would stay in the file's free pages.
        connection.executescript("PRAGMA secure_delete = ON")
        return connection

    def identity(self) -> object:
        # An open connection would go on writing to a file that has been deleted.
        try:
            return self._path.stat().st_ino
        except OSError as error:
            raise ArchiveError(f"Cannot use the archive {self._path}: {error.strerror}.") from None

    def time_limit(self, connection: Any, seconds: float) -> AbstractContextManager[object]:
        return nullcontext()


class PostgreSQL:
    dialect = "postgresql+psycopg://"
    begin: tuple[str, ...] = (
        "BEGIN",
        "SET LOCAL synchronous_commit = on",
        # A writer that has frozen must not keep the lock.
        f"SET LOCAL idle_in_transaction_session_timeout = '{WRITE_SECONDS}s'",
        "SELECT pg_advisory_xact_lock(hashtext('hustings archive'))",
    )
    # Its own vacuum frees dead rows, and nothing short of rewriting the table overwrites them.
    purge: str | None = None

    def __init__(self, url: str) -> None:
        try:
            import psycopg
            from psycopg.conninfo import conninfo_to_dict
        except ImportError:
            advice = (
                "In the checkout, run: .venv/bin/pip install --constraint constraints.txt "
                "--editable '.[postgresql]'"
            )
            raise ArchiveError(f"A PostgreSQL archive needs psycopg. {advice}") from None
        try:
            parts = conninfo_to_dict(url)
        except psycopg.Error:
            # Its text could quote the password.
            raise ArchiveError("HUSTINGS_ARCHIVE_URL is not a valid PostgreSQL URL.") from None
        self._psycopg, self._options = psycopg, {"connect_timeout": 2, **parts}
        self.address = "{host}:{port}/{dbname}".format(**{**_UNNAMED, **parts})

    def prepare(self) -> None:
        """The operator makes the database."""

    def connect(self) -> Any:
        return self._psycopg.connect(**self._options)  # type: ignore[arg-type]

    def identity(self) -> object:
        return None

    @contextmanager
    def time_limit(self, connection: Any, seconds: float) -> Iterator[None]:
        # psycopg has no timeout of its own, and a frozen server enforces no `statement_timeout`.
        with socket.socket(fileno=os.dup(connection.fileno())) as wire:
            timer = threading.Timer(seconds, wire.shutdown, [socket.SHUT_RDWR])
            timer.daemon = True
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
