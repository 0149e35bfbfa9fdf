"""A server on loopback that takes webhooks."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

LOOPBACK = "127.0.0.1/32"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, dict(self.headers), body, time.monotonic()))
        if self.path == "/hang":
            self.server.closing.wait()
            return
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 200)
        self.send_header("Location", "/elsewhere")
        if self.path == "/huge-header":
            self.send_header("Filler", "x" * 10_000)
        if self.path == "/endless":
            self.send_header("Content-Length", str(10**12))
        self.end_headers()
        if self.path == "/endless":
            self.server.closing.wait()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 1000


@contextmanager
def receiving(tls=None):
    """Gives a server with a `url`, what it has `received`, and the `statuses` to answer first."""
    with Server(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.statuses, server.closing = [], [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
