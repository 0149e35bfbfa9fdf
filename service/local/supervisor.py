"""Runs the parts as child processes, restarts any that die, and stops them in order."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import structlog

from service.local.processes import Fork, Program

GRACE = 5.0  # seconds that a part has to finish its work before it is killed
STABLE_SECONDS = 10.0  # a part that ran this long is started again at once
LONGEST_PAUSE = 10.0

log = structlog.get_logger()


@dataclass
class Child:
    name: str
    start: Callable[[], Program | Fork]
    _process: Program | Fork | None = None
    _started: float = 0.0
    _due: float = 0.0
    _pause: float = 0.0

    def keep_running(self) -> None:
        """Starts or restarts the process when due. Each early exit doubles the restart delay."""
        now = time.monotonic()
        if self._process and not self.running:
            self._pause = 0.0 if now - self._started > STABLE_SECONDS else self._pause
            self._due = now + self._pause
            status = self._process.exit_status()
            log.warning("A part died", part=self.name, status=status, restart_in=self._pause)
            self._pause = min(max(self._pause * 2, 0.25), LONGEST_PAUSE)
            self.kill()
        if not self._process and now >= self._due:
            self._started, self._process = now, self.start()

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.exit_status() is None

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.ask_to_stop()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


class Supervisor:
    def __init__(self, stages: Sequence[Sequence[Child]]) -> None:
        """All stages start together. They stop one after another, in the order given."""
        self._stages = stages
        self._signals = 0

    def run(self, announce: Callable[[], bool] = lambda: True) -> None:
        """Runs the children until a stop signal. Polls `announce` until it returns True."""
        announced = False
        with self._counting_signals():
            try:
                while not self._signals:
                    for stage in self._stages:
                        for child in stage:
                            child.keep_running()
                    announced = announced or announce()
                    time.sleep(0.25 if announced else 0.1)
                log.info("Stopping")
            finally:
                for stage in self._stages:
                    self._stop(stage)

    def _stop(self, stage: Sequence[Child]) -> None:
        for child in stage:
            child.ask_to_stop()
        deadline = time.monotonic() + GRACE
        while any(child.running for child in stage):
            if time.monotonic() > deadline or self._signals > 1:  # a second Ctrl-C means now
                break
            time.sleep(0.02)
        for child in stage:
            child.kill()

    @contextmanager
    def _counting_signals(self) -> Iterator[None]:
        def count(number: int, _frame: object) -> None:
            # `make` passes on a SIGTERM that we also get, and that is no reason to hurry.
            self._signals = self._signals + 1 if number == signal.SIGINT else max(self._signals, 1)

        numbers = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # not under nohup
            numbers.append(signal.SIGHUP)
        before = {number: signal.signal(number, count) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
