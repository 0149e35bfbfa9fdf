"""Writes the fixtures of a new release: `python -m tests.releases.freeze NUMBER`.

The oldest supported Redis must be first on PATH, as it cannot read a newer one's files.
"""

import gzip
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import redis

from service.cli import main
from tests.releases import commands, frozen
from tests.releases.replies import fetch
from tests.releases.scenario import Scenario
from tests.running import Command, Running, wait_until

OLDEST_REDIS = "7.0."
SETTINGS = {"HUSTINGS_RATE_LIMITS": "off", "HUSTINGS_SEARCH_BUDGET": "20"}


def freeze(release, scratch):
    with Running(scratch, SETTINGS) as service:
        store = redis.Redis(unix_socket_path=str(service.data / "redis" / "redis.sock"))
        version = store.info()["redis_version"]
        assert version.startswith(OLDEST_REDIS), f"Put Redis {OLDEST_REDIS}x on PATH, not {version}"
        scenario = Scenario(service).run()
        release.mkdir()
        backup = service.run("backup", release / "hustings.backup")
        assert backup.returncode == 0, backup.stderr
        replies = _settled_replies(scenario)
        spec = scenario.visitor.get("/openapi.yaml").body
        with Command(scratch, "serve", "--port", 0) as server:  # keeps Redis up, with no workers
            server.wait_for("Listening on")
            assert service.stop() == 0
            _compact(store)
            assert server.stop() == 0
    kept = ("tokens", "matches", "link_code", "receipts")
    _write(release / "kept.json", {name: getattr(scenario, name) for name in kept})
    _write(release / "commands.json", commands.describe(main))
    _write(release / "settings.json", commands.describe_settings())
    (release / "openapi.yaml.gz").write_bytes(gzip.compress(spec))
    (release / "replies.json.gz").write_bytes(gzip.compress(json.dumps(replies).encode()))
    _pack(service.data, release / "data.tar.gz")
    (release / frozen.CHECKSUMS).write_text(frozen.checksums(release))


def _settled_replies(scenario):
    """Reads everything until two rounds agree, as the lists follow a moment behind the log."""
    readings, rounds = list(scenario.readings()), []

    def agree():
        rounds.append([fetch(scenario.visitor, scenario.tokens, *each) for each in readings])
        return len(rounds) > 1 and rounds[-1] == rounds[-2]

    wait_until(agree, "the replies to settle")
    return rounds[-1]


def _compact(store):
    """Has Redis rewrite its files, uncompressed so that `_pack` can search them."""
    # RQ's records of stopped workers name the socket's path. They would expire within a minute.
    for key in store.scan_iter("rq:worker:*"):
        store.delete(key)
    store.config_set("rdbcompression", "no")
    store.bgrewriteaof()
    wait_until(lambda: not store.info("persistence")["aof_rewrite_in_progress"])


def _write(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def _pack(data, path):
    """Packs the keys and Redis's data. Logs and locks stay out, as they name this machine."""

    def without_owner(member):
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    with tarfile.open(path, "w:gz") as archive:
        for file in sorted([*data.glob("keys/*"), *data.glob("redis/appendonlydir/*")]):
            for local in (data.parent, sys.prefix, Path.cwd()):
                assert str(local).encode() not in file.read_bytes(), f"{file} holds {local}"
            archive.add(file, file.relative_to(data), filter=without_owner)


if __name__ == "__main__":
    [number] = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        freeze(frozen.HERE / str(int(number)), Path(folder))
