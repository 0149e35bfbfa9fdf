"""Real `hustings` processes, for tests that go over the wire or kill things."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

HUSTINGS = (sys.executable, "-m", "service")
PATIENCE = 60  # seconds; it only bounds a test that is failing

# Settings for a test that does not depend on several processes of a kind. Each costs time to start.
ONE_OF_EACH = {"HUSTINGS_WEB_WORKERS": "1", "HUSTINGS_BOT_WORKERS": "1"}


def wait_until(condition, what="the condition to hold"):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def wait_for_health(client, cause=None):
    """Waits until /health says `ok`, or else names a cause with these words in it."""
    answer = "nothing"

    def says_so():
        nonlocal answer
        with suppress(OSError):  # its server may be starting
            answer = client.get("/health").json
            causes = " ".join(answer.get("causes", ()))
            return cause in causes if cause else answer["status"] == "ok"

    try:
        wait_until(says_so, f"/health to say {cause or 'ok'!r}")
    except AssertionError as failure:
        raise AssertionError(f"{failure}. It last said: {answer}") from None


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until_gone(processes):
    wait_until(lambda: not any(map(is_alive, processes)), f"the end of {processes}")


def hustings(*arguments, env=None, program=HUSTINGS, cwd=None):
    """Runs a command to its end."""
    return subprocess.run(
        [*program, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def refusal(*arguments, **env):
    """Runs a command that must fail, and returns the one line that it prints."""
    done = hustings(*arguments, env=env)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    [line] = done.stderr.splitlines()
    return line


class Command:
    """A command that keeps running. Its output goes to files in `folder`, its data to `data`."""

    def __init__(self, folder, *arguments, env=None, program=HUSTINGS):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.arguments = [*map(str, arguments)]
        self.program = program
        self.env = {"HUSTINGS_DATA": str(self.data), **(env or {})}
        self.process = None
        self._stdout = self.folder / f"{arguments[0]}-{id(self)}.out"
        self._stderr = self._stdout.with_suffix(".log")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self._stdout.open("w") as stdout, self._stderr.open("a") as stderr:
            self.process = subprocess.Popen(
                [*self.program, *self.arguments],
                env={**os.environ, **self.env},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                process_group=0,
            )
        return self

    @property
    def output(self):
        """Standard output, since the last start."""
        return self._stdout.read_text()

    @property
    def log(self):
        """Standard error, of every start."""
        return self._stderr.read_text()

    def wait_for(self, pattern):
        """Waits for a match in the output or the log, and returns it."""

        def found():
            assert self.process.poll() is None, f"it ended, saying:\n{self.log}"
            return re.search(pattern, self.output + self.log)

        try:
            return wait_until(found, repr(pattern))
        except AssertionError as failure:
            failure.add_note(self.log[-4000:])
            raise

    def run(self, *arguments):
        """Runs another command with the same settings, such as `player add`."""
        return hustings(*arguments, env=self.env, program=self.program, cwd=self.folder)

    def processes(self):
        """The command's process and all below it."""
        if self.process is None or self.process.poll() is not None:
            return []
        top = psutil.Process(self.process.pid)
        return [top, *top.children(recursive=True)]

    def parts(self, name):
        """The live processes of web (gunicorn's master first), workers (which forks the next four),
        projector, dispatcher, timeouts, bots, redis_owner or redis."""
        return [process for process in self.processes() if _part(process) == name]

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the whole group. Returns the exit status."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(PATIENCE)

    def kill(self):
        """kill -9 of every process, Redis too. All are paused first, so that none can react."""
        doomed = []
        while fresh := [process for process in self.processes() if process not in doomed]:
            doomed += fresh
            _send(fresh, signal.SIGSTOP)
        _send(doomed[::-1], signal.SIGKILL)
        if self.process:
            self.process.wait(PATIENCE)
        wait_until_gone(doomed)


class Running(Command):
    """`hustings up` on a free port. It keeps its port and its data when it is started again."""

    def __init__(self, folder, env=None, program=HUSTINGS):
        super().__init__(folder, "up", "--port", 0, env=env, program=program)

    def start(self):
        super().start()
        self.url, port = self.wait_for(r"ready on (http://127\.0\.0\.1:(\d+))\n").groups()
        self.port = int(port)
        self.arguments[-1] = port
        return self


def _send(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _part(process):
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        words = process.cmdline()
        if "service.local.parts" in words:
            part = words[words.index("service.local.parts") + 1]
            is_fork = part == "workers" and process.pid != os.getpgid(process.pid)
            return process.name() if is_fork else part
        if "service.local.redis_owner" in words:
            return "redis_owner"
        if words and re.search("(redis|valkey)-server", words[0]) and "--version" not in words:
            return "redis"
    return None
