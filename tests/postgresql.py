"""A PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.redises import free_port
from tests.running import PATIENCE, wait_until, wait_until_gone

INITDB = shutil.which("initdb") or max(
    Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
)
PASSWORD = "open-sesame"
# PostgreSQL refuses to run as root.
USER = "nobody" if os.geteuid() == 0 else None


class PostgreSQL:
    def __init__(self, folder, durable):
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"postgresql://hustings:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self._options = ["-p", str(self.port), "-k", "", "-c", f"fsync={durable}"]

    def create(self):
        (self.folder / "password").write_text(PASSWORD)
        # A locale in which text does not sort by its bytes, as on most real servers.
        options = ["--locale-provider=icu", "--icu-locale=en", "--locale=C", "--encoding=UTF8"]
        options += ["--no-sync", "--username=hustings", "--pwfile=password", "--auth=md5"]
        subprocess.run(
            [INITDB, *options, "data"], cwd=self.folder, user=USER, check=True, capture_output=True
        )

    def start(self):
        with (self.folder / "log").open("a") as log:
            command = [Path(INITDB).resolve().with_name("postgres"), "-D", "data", *self._options]
            self.process = subprocess.Popen(command, cwd=self.folder, user=USER, stderr=log)
        wait_until(self._answers, "PostgreSQL to start")

    def kill(self):
        """kill -9 of all its processes."""
        processes = self._signal(signal.SIGSTOP)
        self._signal(signal.SIGKILL)
        self.process.wait(PATIENCE)
        wait_until_gone(processes)

    @contextmanager
    def frozen(self):
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    def new_database(self):
        """Returns the URL of an empty schema, which is far quicker to make than a database."""
        name = f"archive_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def _signal(self, number):
        # The server goes first, so that it starts no process that is then missed.
        server = psutil.Process(self.process.pid)
        children = server.children()
        server.send_signal(number)
        for child in {*children, *server.children()}:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        return [server, *children]


@contextmanager
def running(durable=False):
    # Not under pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="hustings-postgresql-") as folder:
        if USER:
            shutil.chown(folder, USER)
        server = PostgreSQL(Path(folder), durable)
        server.create()
        server.start()
        try:
            yield server
        finally:
            server.process.send_signal(signal.SIGQUIT)
            server.process.wait(PATIENCE)
