"""A real server whose operator can cheat, and the commands with which a player checks on it."""

import json
import threading
from contextlib import contextmanager

from click.testing import CliRunner
from werkzeug.serving import make_server

from service.cli import main
from tests.archive.past import opened
from tests.ledger.following import entered
from tests.service.client import app_of, at, in_process


class Server:
    def __init__(self, redis_url, folder):
        self.parts, self.folder = opened(redis_url, "", folder / "data"), folder
        self.app, self.redis = app_of(self.parts), self.parts.store.redis
        self.visitor = in_process(self.app)
        self.ada, self.ben = self.visitor.sign_up("Ada"), self.visitor.sign_up("Ben")
        self.save("keys.json", self.visitor.get("/v1/keys").body)

    def copy(self):
        """Returns all that Redis has."""
        self.settle()
        return {key: self.redis.dump(key) for key in self.redis.scan_iter()}

    def put_back(self, copy):
        both = self.redis.pipeline().flushall()
        for key, dump in copy.items():
            both.restore(key, 0, dump) if dump else None
        both.execute()

    def delete(self, match):
        self.redis.delete(*self.redis.keys(f"*{match['id']}*"))
        for rows in self.redis.keys("proj:*:rows:*"):
            self.redis.hdel(rows, match["id"])

    def settle(self):
        self.parts.projector.catch_up()
        entered(self.parts)

    def save(self, name, content):
        raw = content if isinstance(content, bytes) else json.dumps(content).encode()
        (self.folder / name).write_bytes(raw)
        return name

    def download(self, match, part, name):
        self.settle()
        reply = self.ada.get(at(match, part))
        assert reply.status == 200, reply.body
        return self.save(name, reply.body)

    def mirror(self, *more):
        """Runs `hustings export` into the folder `mirror`."""
        self.settle()
        return run("export", "mirror", "--server", self.url, *more)

    @contextmanager
    def listening(self):
        http = make_server("127.0.0.1", 0, self.app)
        self.url = f"http://127.0.0.1:{http.port}"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield self
        finally:
            http.shutdown()
            http.server_close()
            self.parts.close()


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def verify(*arguments):
    return run("verify", "--keys", "keys.json", *arguments)
