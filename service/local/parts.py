"""The parts of the service as processes. Run as a module, this is one child of the supervisor."""

import fcntl
import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from service import logs
from service.local import python_module
from service.local.supervisor import Child
from service.settings import Settings

BOT_NICENESS = 10  # bots get the CPU after requests and timeouts
ANALYSIS_NICENESS = 15  # and analysis after bots


def web(listener: socket.socket) -> list[Child]:
    command = python_module("service.local.parts", "web", listener.fileno())
    return [Child("web", command, files=[listener.fileno()])]


def workers(settings: Settings) -> list[Child]:
    single = ["dispatcher", "timeouts", "quick-bots", "webhooks"]
    return [_child(part) for part in single + ["bots"] * settings.bot_workers]


@contextmanager
def webhooks_beside(environment: Mapping[str, str]) -> Iterator[None]:
    """Keeps a worker for webhooks running as a child, for as long as the block lasts."""
    ended = threading.Event()
    arguments = "webhooks", environment, lambda: True, ended
    (keeper := threading.Thread(target=keep_child, args=arguments)).start()
    try:
        yield
    finally:
        ended.set()
        keeper.join()


def keep_child(
    part: str, environment: Mapping[str, str], is_needed: Callable[[], bool], stop: threading.Event
) -> None:
    """Keeps a part running as a child, from when it is needed until `stop` is set."""
    child = _child(part)
    try:
        while not stop.wait(0.25):
            if is_needed():
                child.keep_running(environment)
    finally:
        child.kill()


def projector() -> list[Child]:
    return [_child("projector")]


def _child(part: str) -> Child:
    return Child(part, python_module("service.local.parts", part))


def run(part: str, settings: Settings) -> None:
    """Runs any part but the web server in this process, until SIGTERM or SIGINT."""
    from events.operations.liveness import Part
    from service.wiring import Hustings

    if part == "bots":
        os.nice(BOT_NICENESS)
    elif part == "analysis":
        os.nice(ANALYSIS_NICENESS)
    Hustings(settings).run(cast(Part, part))


def _exit_with_supervisor() -> None:
    # Standard input closes when the supervisor ends. SIGKILL is safe then: confirmed writes are on
    # disk, and leased work is retried.
    while os.read(0, 1):
        pass
    os.killpg(os.getpid(), signal.SIGKILL)


def _watch_without_a_thread() -> None:
    """Has the system signal the end of standard input. A process that forks must have no thread."""

    def check(*_: object) -> None:
        if select.select([0], [], [], 0)[0]:
            _exit_with_supervisor()

    signal.signal(signal.SIGIO, check)
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, fcntl.fcntl(0, fcntl.F_GETFL) | os.O_ASYNC)
    check()


def _main(part: str, *files: str) -> None:
    if part == "web":
        _watch_without_a_thread()
    else:
        threading.Thread(target=_exit_with_supervisor, daemon=True).start()
    settings = Settings.from_environment()
    logs.configure(settings, part)
    if part == "web":
        from service.local.web_server import WebServer

        WebServer(settings, int(files[0])).run()
    else:
        run(part, settings)


if __name__ == "__main__":
    _main(*sys.argv[1:])
