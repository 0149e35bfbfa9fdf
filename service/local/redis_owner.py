"""Runs a folder's Redis for as long as any command uses it, and no longer.

Each command holds a shared lock on USERS. Once this process can take that lock exclusively, they
have all ended, even if by `kill -9`. It is a separate process so that it can outlive the command
that started it.
"""

import ctypes
import fcntl
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO

from service.local.folder import try_lock

USERS = "users.lock"
SERVER = "server.lock"
LOG = "redis.log"
_STOP_SECONDS = 30
_PR_SET_PDEATHSIG = 1


def run_while_used(folder: Path, command: list[str]) -> int:
    """Runs Redis until it exits or has no users, and returns its status (0 if one already runs)."""
    with (folder / SERVER).open("a") as server, (folder / USERS).open("a") as users:
        if not try_lock(server):
            return 0
        # Redis inherits the lock, so no second one can open its files even if we are killed.
        redis = subprocess.Popen(
            command, cwd=folder, pass_fds=[server.fileno()], preexec_fn=_stop_with_parent
        )
        threading.Thread(target=_stop_when_unused, args=(redis, users), daemon=True).start()
        return redis.wait()


def _stop_when_unused(redis: subprocess.Popen[bytes], users: IO[str]) -> None:
    fcntl.flock(users, fcntl.LOCK_EX)
    redis.terminate()
    time.sleep(_STOP_SECONDS)
    redis.kill()


def _stop_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


if __name__ == "__main__":
    sys.exit(run_while_used(Path(sys.argv[1]), sys.argv[2:]) != 0)
