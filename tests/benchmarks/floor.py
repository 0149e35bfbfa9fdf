"""Bare Flask on the service's own web server: one read for a view, one durable append for a move.

Run by `speed`, as `python -m tests.benchmarks.floor REDIS_URL SOCKET_FD`.
"""

import sys

from service.local.web_server import WebServer
from service.settings import Settings


class Floor(WebServer):
    def load(self):
        import redis
        from flask import Flask, Response, request

        app = Flask("floor")
        client = redis.Redis(
            connection_pool=redis.BlockingConnectionPool.from_url(sys.argv[1], protocol=2)
        )
        append = client.register_script("return redis.call('XADD', KEYS[1], '*', 'event', ARGV[1])")

        @app.get("/v1/matches/<match>")
        def view(match):
            return Response(client.get("view"), content_type="application/json")

        @app.post("/v1/matches/<match>/<int:event>/<int:reply>")
        def move(match, event, reply):
            append([match], [request.get_data().ljust(event)])
            return Response(b"{}".ljust(reply), 201, content_type="application/json")

        return app


if __name__ == "__main__":
    Floor(Settings(), int(sys.argv[2])).run()
