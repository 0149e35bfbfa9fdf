"""The parts of the service as processes. Run as a module, this is one child of the supervisor."""

import fcntl
import gc
import importlib
import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from service import logs
from service.local import python_module
from service.local.processes import Fork, Program
from service.local.supervisor import Child, Supervisor
from service.settings import Settings

BOT_NICENESS = 10  # bots get the CPU after requests and timeouts
ANALYSIS_NICENESS = 15  # and analysis after bots


def web(listener: socket.socket, settings: Settings) -> Child:
    return _program("web", settings, listener.fileno(), files=[listener.fileno()])


def workers(settings: Settings, *others: str) -> Child:
    """Returns the process that forks the dispatcher, the workers and these other parts."""
    return _program("workers", settings, *others)


def _program(part: str, settings: Settings, *arguments: object, files: Sequence[int] = ()) -> Child:
    command = python_module("service.local.parts", part, *arguments)
    return Child(part, partial(Program, command, {**os.environ, **settings.environment()}, files))


def keep_child(
    part: str, settings: Settings, is_needed: Callable[[], bool], stop: threading.Event
) -> None:
    """Keeps a part running as a child, from when it is needed until `stop` is set."""
    child = _program(part, settings)
    try:
        while not stop.wait(0.5):
            if is_needed():
                child.keep_running()
    finally:
        child.kill()


def run(part: str, settings: Settings, *, with_webhooks: bool = False) -> None:
    """Runs any part but the web server in this process, until SIGTERM or SIGINT.

    `with_webhooks` has a dispatcher keep a worker for webhooks as its child.
    """
    from events.operations.liveness import Part
    from service.wiring import Hustings

    if part == "bots":
        os.nice(BOT_NICENESS)
    elif part == "analysis":
        os.nice(ANALYSIS_NICENESS)
    Hustings(settings).run(cast(Part, part), with_webhooks=with_webhooks)


def _exit_with_supervisor() -> None:
    # Standard input closes when the supervisor ends. SIGKILL is safe then: confirmed writes are on
    # disk, and leased work is retried.
    while os.read(0, 1):
        pass
    os.killpg(os.getpgrp(), signal.SIGKILL)


def _watch_without_a_thread() -> None:
    """Has the system signal the end of standard input. A process that forks must have no thread."""

    def check(*_: object) -> None:
        if select.select([0], [], [], 0)[0]:
            _exit_with_supervisor()

    signal.signal(signal.SIGIO, check)
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, fcntl.fcntl(0, fcntl.F_GETFL) | os.O_ASYNC)
    check()


def _run_as_child(part: str, settings: Settings) -> None:
    threading.Thread(target=_exit_with_supervisor, daemon=True).start()
    logs.configure(settings, part)
    run(part, settings)


def _fork_workers(settings: Settings, others: Sequence[str]) -> None:
    """Supervises the background parts. Importing once saves over a second of CPU for each."""
    importlib.import_module("service.background")
    # A collection would write to every page, and so copy the memory that the forks share.
    gc.freeze()
    parts = ["dispatcher", "timeouts", "quick-bots", "webhooks", *others]
    parts += ["bots"] * settings.bot_workers
    forks = [Child(p, partial(Fork, p, partial(_run_as_child, p, settings))) for p in parts]
    Supervisor([forks]).run()


def _main(part: str, *arguments: str) -> None:
    settings = Settings.from_environment()
    if part not in ("web", "workers"):
        _run_as_child(part, settings)
        return
    _watch_without_a_thread()
    logs.configure(settings, part)
    if part == "workers":
        _fork_workers(settings, arguments)
    else:
        from service.local.web_server import WebServer

        WebServer(settings, int(arguments[0])).run()


if __name__ == "__main__":
    _main(*sys.argv[1:])
