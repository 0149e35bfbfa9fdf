"""Writes the fixtures of a new release: `python -m tests.releases.freeze NUMBER`.

The oldest supported Redis must be first on PATH, as it cannot read a newer one's files.
"""

import gzip
import json
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from itertools import chain
from pathlib import Path

import redis

from events.operations.backup import TRUTH, kind_of
from events.store.archive.tables import TABLES
from events.store.time_source import CLOCK_KEY
from service.cli import main
from service.local.own_redis import OwnRedis
from tests.notifications.receiver import LOOPBACK, receiving
from tests.releases import commands, frozen, python_names, scenario
from tests.releases.replies import changes, fetch
from tests.releases.scenario.readings import readings
from tests.releases.scenario.stage import KEPT
from tests.running import Running, wait_until

OLDEST_REDIS = "7.0."
SETTINGS = frozen.SETTINGS | {"HUSTINGS_WEBHOOK_NETWORKS": LOOPBACK}
ARCHIVE = "archive.sqlite3"
ROUNDS = 3


def freeze(release, scratch):
    assert not release.exists(), f"{release} is already there"
    with receiving() as receiver, Running(scratch, SETTINGS) as service:
        store = redis.Redis(unix_socket_path=str(service.data / "redis" / "redis.sock"))
        version = store.info()["redis_version"]
        assert version.startswith(OLDEST_REDIS), f"Put Redis {OLDEST_REDIS}x on PATH, not {version}"
        stage = scenario.run(service, receiver)
        replies = _settled_replies(stage)
        _require_every_kind(store, service.data / ARCHIVE)
        release.mkdir()
        stage.command("backup", release / "hustings.backup")
        frozen_at, _ = store.time()
        spec = stage.visitor.get("/openapi.yaml").body
        with OwnRedis(service.data).running():  # keeps Redis up, with nothing writing to it
            assert service.stop() == 0
            _compact(store)
    kept = {name: getattr(stage, name) for name in KEPT}
    _write(release / "kept.json", {"frozen_at": frozen_at, **kept})
    _write(release / "commands.json", commands.describe(main))
    _write(release / "settings.json", commands.describe_settings())
    _write(release / "python.json", python_names.describe())
    (release / "openapi.yaml.gz").write_bytes(gzip.compress(spec))
    (release / "replies.json.gz").write_bytes(gzip.compress(json.dumps(replies).encode()))
    _pack(service.data, release / "data.tar.gz")
    (release / frozen.CHECKSUMS).write_text(frozen.checksums(release))


def _settled_replies(stage):
    """Reads everything until two rounds agree, as the lists follow a moment behind the log."""
    requests = list(readings(stage))

    def read():
        return [fetch(stage.visitor, stage.tokens, *each) for each in requests]

    replies = read()
    for _ in range(ROUNDS):
        earlier, replies = replies, read()
        if not (found := [*chain.from_iterable(map(changes, earlier, replies))]):
            return replies
    raise AssertionError(f"The replies do not settle: {found[:10]}")


def _require_every_kind(store, archive):
    """Fails if the scenario has left out a kind of key that is backed up, or an archive's table."""
    # `retries` holds only what a subscriber has failed on.
    wanted = {kind for kinds in TRUTH for kind in kinds} - {"retries"}
    missing = wanted - set(map(kind_of, store.scan_iter()))
    with closing(sqlite3.connect(archive)) as database:
        missing |= {
            t for t in TABLES.tables if not database.execute(f"SELECT 1 FROM {t}").fetchone()
        }
    assert not missing, f"Add these to the scenario: {sorted(missing)}"


def _compact(store):
    """Has Redis rewrite its files, uncompressed so that `_pack` can search them."""
    # These name the host or the socket's path, and the next start makes them again.
    store.delete(CLOCK_KEY, *store.scan_iter("rq:*"))
    store.config_set("rdbcompression", "no")
    store.bgrewriteaof()
    wait_until(lambda: not store.info("persistence")["aof_rewrite_in_progress"])


def _write(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def _pack(data, path):
    """Packs the keys, the archive and Redis's data. Logs and locks name this machine."""

    def without_owner(member):
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    patterns = ("keys/*", ARCHIVE, f"{ARCHIVE}-wal", "redis/appendonlydir/*", "redis/written-by")
    with tarfile.open(path, "w:gz") as archive:
        for file in sorted(file for pattern in patterns for file in data.glob(pattern)):
            for local in (data.parent, sys.prefix, Path.cwd()):
                assert str(local).encode() not in file.read_bytes(), f"{file} holds {local}"
            archive.add(file, file.relative_to(data), filter=without_owner)


if __name__ == "__main__":
    [number] = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        freeze(frozen.HERE / str(int(number)), Path(folder))
