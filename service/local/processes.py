"""The two ways to start a child process: as a new program, or as a fork of this one."""

import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path


class Program:
    """A command. It can watch its standard input, which closes however its parent ends."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], files: Sequence[int] = ()
    ) -> None:
        # Its own process group keeps Ctrl-C from it. A session of its own would also undo `nice`,
        # under Linux's autogroups.
        self._process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=sys.__stderr__,
            pass_fds=files,
            process_group=0,
        )

    def exit_status(self) -> int | None:
        return self._process.poll()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        """Kills the process and its whole process group."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()


class Fork:
    """A function in a copy of this process, which must have no other thread.

    It starts at once, and shares the memory of all that is already imported.
    """

    def __init__(self, name: str, function: Callable[[], None]) -> None:
        self._process = multiprocessing.get_context("fork").Process(
            target=_run_fork, args=(name, function)
        )
        self._process.start()

    def exit_status(self) -> int | None:
        return self._process.exitcode

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _run_fork(name: str, function: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Forks have their parent's command line, so this is what tells them apart in `top` and `ps`.
    if sys.platform == "linux":
        Path("/proc/self/comm").write_text(name)
    function()
