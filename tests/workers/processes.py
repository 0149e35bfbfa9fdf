"""Real RQ workers in processes, with dispatchers and the API's heartbeat in threads."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import structlog

from events.operations import heartbeat
from events.store import Store
from events.store.referee import Referee
from workers.bots import levels
from workers.dispatcher import Dispatcher
from workers.jobs import Jobs
from workers.worker import work


class WorkerProcesses(contextlib.ExitStack):
    def __init__(self, url, folder):
        super().__init__()
        self.url = url
        self.output = folder / "workers.log"

    def worker(self, queue):
        with self.output.open("a") as output:
            process = subprocess.Popen(
                [sys.executable, "-u", "-m", "tests.workers.processes", queue, self.url],
                cwd=Path(__file__).parents[2],
                stdout=output,
                stderr=output,
            )
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def dispatcher(self):
        self._thread(Dispatcher(Store(self.url), self.url).run)

    def heartbeat(self):
        self._thread(lambda stop: heartbeat.keep_beating(Store(self.url), stop))

    def lines(self):
        return [json.loads(line) for line in self.output.read_text().splitlines()]

    def _thread(self, run):
        stop = threading.Event()
        thread = threading.Thread(target=run, args=[stop], daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(stop.set)


def raises(game, view, ask, chance):
    raise KeyError(view)


def hangs(game, view, ask, chance):
    while True:
        with contextlib.suppress(Exception):
            time.sleep(60)


def dies(game, view, ask, chance):
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    structlog.configure(processors=[structlog.processors.JSONRenderer()])
    levels.RULES_OF_THUMB.update(raises=raises, hangs=hangs, dies=dies)
    jobs = Jobs(Referee(Store(sys.argv[2])), search_budget=20)
    work(sys.argv[1], jobs.by_name, sys.argv[2], threading.Event())
