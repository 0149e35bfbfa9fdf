"""Runs today's service on a release's data."""

import json
import os
import shlex
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from unittest import mock

import pytest

from service.local import redis_program
from service.local.own_redis import OwnRedis
from tests.redises import FAKETIME
from tests.releases import frozen
from tests.releases.replies import changes, fetch
from tests.running import Running, hustings, wait_until
from tests.service.client import Client, at, over_the_wire

# Every clock has run out by then, but nothing that is kept for a day or more has expired.
SOON = 2 * 3600


class Opened:
    """A release's data under today's `hustings up`."""

    def __init__(self, release, service, restored):
        self.service, self.folder, self.restored = service, service.folder, restored
        self.visitor = over_the_wire(service.url)
        self.kept = frozen.read(release, "kept.json")
        self.replies = frozen.read(release, "replies.json.gz")
        self.matches = {name: {"id": id} for name, id in self.kept["matches"].items()}

    def player(self, name):
        return Client(self.visitor.send, token=self.kept["tokens"][name])

    def changes(self):
        return [line for old in self.replies for line in self._changes(old)]

    def _changes(self, old):
        new = fetch(self.visitor, self.kept["tokens"], old["reader"], old["path"])
        return list(changes(old, new, self.restored))

    def assert_reads_the_same(self):
        """Reads again what differs, as the lists may still be catching up with the log."""
        left, found = list(self.replies), []

        def same():
            differences = [(old, self._changes(old)) for old in left]
            left[:] = [old for old, lines in differences if lines]
            found[:] = [line for _, lines in differences for line in lines]
            return not left

        try:
            wait_until(same, "the same replies")
        except AssertionError as failure:
            failure.add_note("\n".join(found[:40]))
            raise

    def verify(self, receipts):
        """Runs `hustings verify` on every match that is over, with the release's own keys."""
        [keys] = [each["body"] for each in self.replies if each["path"] == "/v1/keys"]
        (self.folder / "keys.json").write_text(json.dumps(keys))
        arguments = ["verify", "--keys", "keys.json"]
        for number, receipt in enumerate(receipts):
            (self.folder / f"receipt-{number}.json").write_text(json.dumps(receipt))
            arguments += ["--receipt", f"receipt-{number}.json"]
        ada = self.player("Ada")
        for match in self.matches.values():
            if ada.view(match)["status"] in ("finished", "cancelled"):
                (self.folder / match["id"]).write_bytes(ada.get(at(match, "export")).body)
                arguments.append(match["id"])
        return hustings(*arguments, cwd=self.folder)


@contextmanager
def opened(release, folder, restored=False, after=SOON):
    """Opens the data `after` seconds from its freezing, whatever today's date is.

    Release 1 stored nothing that expires, and is opened today. No webhook can be sent, as their
    addresses are on loopback.
    """
    service, frozen_at = (
        Running(folder, frozen.SETTINGS),
        frozen.read(release, "kept.json").get("frozen_at"),
    )
    if not restored:
        frozen.unpack_data(release, service.data)
    with ExitStack() as stack:
        if frozen_at:
            stack.enter_context(_redis_at(frozen_at + after, service))
        if restored:
            done = service.run("restore", release / "hustings.backup")
            assert done.returncode == 0, done.stderr
        with service:
            yield Opened(release, service, restored)


@contextmanager
def _redis_at(seconds, service):
    """Runs the folder's Redis, whose clock is the service's, from that time on."""
    if not FAKETIME:
        pytest.skip("needs libfaketime")
    start = datetime.fromtimestamp(seconds, UTC).strftime("@%Y-%m-%d %H:%M:%S")
    settings = (f"LD_PRELOAD={FAKETIME}", f"FAKETIME={start}", "FAKETIME_DONT_FAKE_MONOTONIC=1")
    command = shlex.join(["env", "TZ=UTC", *settings, str(redis_program.find())])
    program = service.folder / "bin" / "redis-server"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o700)
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    with mock.patch.dict(os.environ, PATH=path), OwnRedis(service.data).running():
        yield
