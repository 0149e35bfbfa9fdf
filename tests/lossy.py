"""Proxies on loopback that lose things on purpose."""

import random
import socket
import socketserver
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress


@contextmanager
def serving(handle):
    """Calls `handle` with each connection to the port that it gives, in a thread of its own."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                handle(self.request)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 256

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def pour(source, sink, until=float("inf")):
    with suppress(OSError):
        while (chunk := source.recv(65536)) and time.monotonic() < until:
            sink.sendall(chunk)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def lossy_http(port, seed=3):
    """Drops one request or reply in ten, and cuts streams. Gives its URL and a count of its work.

    A connection stands for a request, as the server is told to close each after one. This seed
    drops both kinds from the first few requests on, so a short run gets its share too.
    """
    rng, lost = random.Random(seed), Counter()

    def handle(client):
        request, fate = client.recv(65536), rng.random()
        lost["seen"] += 1
        if fate < 0.05:
            lost["requests"] += 1
            return
        with socket.create_connection(("127.0.0.1", port)) as server:
            server.sendall(request.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))
            threading.Thread(target=pour, args=(client, server), daemon=True).start()
            if fate < 0.1:
                if server.recv(1):
                    lost["replies"] += 1
            elif b"/stream " in request:
                pour(server, client, time.monotonic() + rng.uniform(0.2, 2))
                lost["streams"] += 1
            else:
                pour(server, client)

    with serving(handle) as own:
        yield f"http://127.0.0.1:{own}", lost
