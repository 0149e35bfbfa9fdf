"""The listening socket. The supervisor owns it, so requests wait while the web server restarts."""

import errno
import http.client
import os
import socket
import time

from service.local import StartError

BACKLOG = 4096
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    """Opens the listening socket. Raises StartError if the host or port cannot be used."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise StartError(f"Cannot listen on {host!r}: no such host. Check --host.") from None
    deadline = time.monotonic() + 0.5  # the children of a killed supervisor need a moment to go
    while True:
        try:
            return socket.create_server(address[:2], family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                why = os.strerror(error.errno or 0)
                raise StartError(f"Cannot listen on {host} port {port}: {why}.") from None
            if time.monotonic() > deadline:
                raise StartError(
                    f"Port {port} is in use on {host}. Choose another with --port or HUSTINGS_PORT."
                ) from None
        time.sleep(0.05)


def url_of(listener: socket.socket) -> str:
    host, port = _reachable(listener)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def health(listener: socket.socket) -> tuple[int, str]:
    """Returns the status and body of /health, or 0 and the error if there is no reply."""
    connection = http.client.HTTPConnection(*_reachable(listener), timeout=1)
    try:
        connection.request("GET", "/health")
        reply = connection.getresponse()
        return reply.status, reply.read().decode(errors="replace")
    except (OSError, http.client.HTTPException) as error:
        return 0, str(error)
    finally:
        connection.close()


def _reachable(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return _LOOPBACK.get(host, host), port
