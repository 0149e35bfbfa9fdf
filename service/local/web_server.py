"""gunicorn with gevent workers, on a socket that is already listening.

A worker patches the standard library before it loads the app. Whatever is imported earlier keeps
the blocking sockets and locks, so nothing here imports Flask or redis at the top. The games and the
pure match use neither, so they are imported once, before the workers are forked.
"""

import gc
import importlib
import logging
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import gevent
import orjson
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker

from service import logs
from service.local import allow_open_files
from service.settings import Settings

if TYPE_CHECKING:
    from service.wiring import Hustings

CONNECTIONS = 10_000  # for each worker
DRAIN = 2.0  # seconds for open requests to finish at a stop
STALLED = 10.0  # seconds for which a client may leave a reply or a stream unread
LARGEST_DISCARDED = 16 * 1024 * 1024


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int) -> None:
        self._settings = settings
        self._listener = listener
        self.hustings: Hustings | None = None
        allow_open_files(4 * CONNECTIONS)
        importlib.import_module("events.match")
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener}",
            "workers": self._settings.web_workers,
            "worker_class": _Worker,
            "worker_connections": CONNECTIONS,
            "keepalive": 75,  # longer than a proxy keeps an idle connection, so it closes first
            "graceful_timeout": 4,
            "logger_class": _Log,
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from service.app import create_app
        from service.http import run_time
        from service.wiring import Hustings

        # gunicorn has no setting for the replies to requests that never reach the app.
        util.write_error = _write_problem
        gevent.get_hub().print_exception = lambda _where, _kind, error, _: logs.log_uncaught(error)
        if self._settings.rate_limits == "on":
            run_time.measure_greenlets()
        self.hustings = Hustings(self._settings)
        app = create_app(self.hustings)
        # Make full garbage collections rare: each visits every open stream and pauses them all.
        gc.freeze()
        gc.set_threshold(20_000, 20, 500)
        return app


class _Worker(GeventWorker):  # type: ignore[misc]
    """A gevent worker that drops stalled clients, and stops once its requests are answered.

    The stock worker also waits for idle keep-alive connections at a stop. These overrides are for
    behaviour, not speed. They use undocumented methods, so setup.cfg caps gunicorn's version.
    """

    _open_requests = 0

    def handle_request(self, listener: Any, request: Any, client: Any, address: Any) -> None:
        """Handles one request. Raises StopIteration to make gunicorn close the connection."""
        self._open_requests += 1
        client.settimeout(STALLED)
        try:
            super().handle_request(listener, request, client, address)
        except TimeoutError:
            raise StopIteration from None
        finally:
            self._open_requests -= 1
        if getattr(request.body.reader, "length", 1):
            _discard(request.body)
        client.settimeout(None)

    def handle_exit(self, number: int, frame: object) -> None:
        super().handle_exit(number, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        if not (hustings := self.app.hustings):
            sys.exit(0)
        hustings.stop.set()  # long polls answer now
        deadline = time.monotonic() + DRAIN
        while self._open_requests and time.monotonic() < deadline:
            gevent.sleep(0.01)
        hustings.close()
        sys.exit(0)


class _Log(Logger):  # type: ignore[misc]
    def setup(self, cfg: object) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        self.error_log.addFilter(_is_safe_to_log)


def _write_problem(client: Any, status: int, reason: str, _quoted: str) -> None:
    """Sends one of gunicorn's own refusals as a problem. It quotes nothing of the request."""
    from events.problem import Problem
    from service.http.problems import MEDIA_TYPE, body_of

    problem = {
        414: Problem("too-large", "The URL is too long. Keep it under 4,000 bytes."),
        431: Problem("too-large", "Send at most 100 headers, each under 8,000 bytes."),
        500: Problem("internal", "The server has a fault, which has been logged."),
    }.get(status, Problem("malformed", "The request is not HTTP that this server can read."))
    body = orjson.dumps(body_of(problem, status))
    head = (
        f"HTTP/1.1 {status} {reason}\r\nConnection: close\r\nAccess-Control-Allow-Origin: *\r\n"
        f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, head.encode() + body)


def _discard(body: Any) -> None:
    """Reads the rest of a body, within limits, so that a refused client gets to read the reply."""
    with suppress(OSError), gevent.Timeout(1, False):
        if len(body.read(LARGEST_DISCARDED)) < LARGEST_DISCARDED:
            return
    raise StopIteration


def _is_safe_to_log(record: logging.LogRecord) -> bool:
    """Filters out gunicorn's quotes of requests, which may hold a token."""
    if str(record.msg).startswith("Error handling request"):
        record.msg, record.args = "request failed", ()
    return not str(record.msg).startswith("Invalid request from")
