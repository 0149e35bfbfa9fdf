"""What the benchmarks share."""

import socket

import orjson


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def percentiles(seconds):
    p50, p99 = (1000 * percentile(seconds, share) for share in (0.5, 0.99))
    return f"{p50:.1f} ms at p50 and {p99:.1f} ms at p99, of {len(seconds):,}"


class Wire:
    """The least HTTP client, on one kept connection, so that it takes little of the machine."""

    def __init__(self, port, token):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._file, self.token = self.socket.makefile("rb"), token

    def send(self, method, path, body=None, key=None):
        raw = b"" if body is None else orjson.dumps(body)
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\n"
        head += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head += f"Idempotency-Key: {key}\r\n" if key else ""
        self.socket.sendall(f"{head}Content-Length: {len(raw)}\r\n\r\n".encode() + raw)

    def reply(self, may_be_busy=False):
        """With `may_be_busy`, a 503 gives None."""
        status, length = self._file.readline(), 0
        while (line := self._file.readline()).strip():
            if line.lower().startswith(b"content-length:"):
                length = int(line[15:])
        body, self.size = self._file.read(length), length
        if may_be_busy and status[9:12] == b"503":
            return None
        assert status[9:10] == b"2", (status, body)
        return orjson.loads(body)

    def close(self):
        self._file.close()
        self.socket.close()

    def get(self, path):
        self.send("GET", path)
        return self.reply()

    def post(self, path, body):
        self.send("POST", path, body)
        return self.reply()
