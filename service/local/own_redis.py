"""The data folder's own Redis, shared by every command that runs on that folder."""

import fcntl
import hashlib
import os
import socket
import stat
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import structlog

from events.operations import disks
from service.local import StartError, python_module, redis_program, redis_versions
from service.local.folder import is_free, prepare
from service.local.redis_owner import LOG, SERVER, USERS

LONGEST_SOCKET_PATH = 100  # the limit is 104 bytes on macOS and 108 on Linux
TIMEOUT_SECONDS = 35

log = structlog.get_logger()


class OwnRedis:
    def __init__(self, data: Path, *, durable: bool = True) -> None:
        self.folder = data / "redis"
        prepare(data)
        prepare(self.folder)
        self.socket = _socket_path(self.folder)
        self.url = f"unix://{quote(os.fsencode(self.socket))}"
        self._durable = durable
        self._owner: subprocess.Popen[bytes] | None = None

    @contextmanager
    def running(self) -> Iterator[str]:
        """Yields the URL of a running Redis, which is started if absent and restarted if it dies.

        It stops when the last command that uses it ends.
        """
        try:
            with (self.folder / USERS).open("a") as users:
                fcntl.flock(users, fcntl.LOCK_SH)
                self._await_start()
                with self._watched():
                    yield self.url
        finally:
            self._await_stop()

    def answers(self) -> bool:
        return self._ping().startswith(b"+PONG")

    def _await_start(self) -> None:
        self._owner = None
        self._start_if_absent()
        heard = time.monotonic()
        while not self.answers():
            if self._ping().startswith(b"-LOADING"):  # a long history takes long to load
                heard = time.monotonic()
            elif time.monotonic() - heard > TIMEOUT_SECONDS:
                raise StartError(f"Redis does not answer at {self.socket}: {self._last_log_line()}")
            if self._owner and self._owner.poll():
                raise StartError(f"Redis did not start: {self._last_log_line()}")
            self._start_if_absent()
            time.sleep(0.02)

    def _start_if_absent(self) -> bool:
        if (self._owner and self._owner.poll() is None) or not is_free(self.folder / SERVER):
            return False
        command = python_module("service.local.redis_owner", self.folder, *self._command())
        with (self.folder / LOG).open("a") as output:
            # In a session of its own, Ctrl-C does not reach it before the parts have stopped.
            self._owner = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return True

    def _command(self) -> list[str]:
        options = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "600",
            "pidfile": "redis.pid",
            "appendonly": "yes",
            "appendfsync": "always" if self._durable else "no",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        words = [word for name, value in options.items() for word in (f"--{name}", value)]
        program = redis_program.find(self.folder)
        if version := redis_versions.of_program(program):
            redis_versions.record(self.folder, version)
        return [str(program), *words]

    def _ping(self) -> bytes:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            try:
                connection.connect(str(self.socket))
                connection.sendall(b"PING\r\n")
                return connection.recv(64)
            except OSError:
                return b""

    def _last_log_line(self) -> str:
        # Redis cannot write to its log that the disk is full.
        if disks.is_full(self.folder):
            return disks.DATA_DISK_FULL
        lines = (self.folder / LOG).read_text(errors="replace").strip().splitlines() or [""]
        return f"{lines[-1].split(' # ', 1)[-1]} (from {self.folder / LOG})"

    @contextmanager
    def _watched(self) -> Iterator[None]:
        leaving = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[leaving], daemon=True)
        watcher.start()
        try:
            yield
        finally:
            leaving.set()
            watcher.join()

    def _watch(self, leaving: threading.Event) -> None:
        pause = 0.25
        while not leaving.wait(pause):
            try:
                if not self._start_if_absent():
                    pause = 0.25
                    continue
                log.warning("Redis stopped; starting it again", why=self._last_log_line())
            except (StartError, OSError) as error:
                log.error("Redis stopped and cannot be started", why=str(error))
            pause = min(pause * 2, 10)

    def _await_stop(self) -> None:
        """Waits for Redis to stop, unless another command uses it, so that its files are closed."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._is_running() and not self._in_use() and time.monotonic() < deadline:
            time.sleep(0.02)

    def _is_running(self) -> bool:
        if self._owner and self._owner.poll() is None:
            return True
        return self.folder.exists() and not is_free(self.folder / SERVER)

    def _in_use(self) -> bool:
        # Users share the lock; the owner holds it exclusively while it stops Redis.
        users = self.folder / USERS
        return users.exists() and not is_free(users) and is_free(users, fcntl.LOCK_SH)


def _socket_path(folder: Path) -> Path:
    path = folder.resolve() / "redis.sock"
    if len(os.fsencode(path)) <= LONGEST_SOCKET_PATH:
        return path
    # Not TMPDIR, which may be too long as well, and may differ between commands.
    private = Path(f"/tmp/hustings-{os.getuid()}")
    private.mkdir(mode=0o700, exist_ok=True)
    found = private.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise StartError(f"{private} is not a private folder. Remove it, or use a shorter --data.")
    return private / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:24]}.sock"
