"""Kills the archiver, Redis and the database before each step of archiving, in turn."""

import itertools
import os
import signal
from contextlib import ExitStack, contextmanager, suppress

import pytest
import redis
import sqlalchemy

from events.match import play
from events.store.archive import transfer
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS, connect_to_store
from projections import records
from tests import postgresql
from tests.archive.past import archive_all, opened
from tests.matches import ADA, answer, started
from tests.redises import answers, free_port, redis_with
from tests.running import wait_until

pytestmark = pytest.mark.thorough


@contextmanager
def at_step(number, crash):
    """Calls `crash` before that write to Redis or statement to the database. Gives its calls."""
    steps, crashes = itertools.count(), []

    def step(*_):
        if next(steps) == number:
            crashes.append(crash())

    def send(connection, command, *args, **options):
        if b"EVAL" in command[0] or b"XTRIM" in command[0]:
            step()
        return original(connection, command, *args, **options)

    original = redis.connection.AbstractConnection.send_packed_command
    sqlalchemy.event.listen(sqlalchemy.Engine, "before_cursor_execute", step)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(redis.connection.AbstractConnection, "send_packed_command", send)
        try:
            yield crashes
        finally:
            sqlalchemy.event.remove(sqlalchemy.Engine, "before_cursor_execute", step)


def survives_every_step(hustings, interrupted):
    """`interrupted` archives a match, with a crash at some step. It returns False past the last."""
    log = hustings.referee.log
    for step in itertools.count():
        match = hustings.referee.submit(started(hustings.referee).id, answer).head
        hustings.referee.submit(match.id, lambda pending: play.resign(pending, 1) and None)
        hustings.side_streams.add(match.id, "talk", {"text": "Bye"}, ADA, 9)
        hustings.projector.catch_up()
        whole = transfer.read_whole(log, match.id)

        crashed = interrupted(step, match.id)
        for _ in ("after the crash", "after the next try"):
            assert list(log.read_bytes(match.id)) == whole.log, step
            assert len(hustings.side_streams.read(match.id, "talk")) == 1, step
            assert records.of(hustings.projections, ADA)[match.terms.game].practice.won == step + 1
            archive_all(hustings)
        assert log.archived(match.id) == whole
        assert (log.live_length(match.id), hustings.projections.rows([match.id])) == (0, []), step
        if not crashed:
            assert step > 15
            return


def test_the_archiver_is_killed(hustings):
    def interrupted(step, match_id):
        hustings.store.archive.database.close()
        if not (child := os.fork()):
            try:
                settings = hustings.settings
                own = opened(settings.redis_url, settings.archive_url, settings.data)
                with at_step(step, lambda: os.kill(os.getpid(), signal.SIGKILL)):
                    own.archiver.archive([match_id])
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)

    survives_every_step(hustings, interrupted)


def test_redis_is_killed(archive_url, tmp_path):
    port, running = free_port(), ExitStack()

    def start():
        running.enter_context(redis_with(tmp_path / "redis", port=port, appendfsync="always"))
        wait_until(lambda: answers(redis.Redis("127.0.0.1", port)))

    def interrupted(step, match_id):
        with at_step(step, running.close) as crashes, suppress(*STORE_ERRORS):
            hustings.archiver.archive([match_id])
        if crashes:
            start()
            hustings.store.redis = connect_to_store(hustings.store.url)
        return bool(crashes)

    with running:
        start()
        hustings = opened(f"redis://127.0.0.1:{port}", archive_url, tmp_path)
        survives_every_step(hustings, interrupted)


@pytest.mark.skipif(not postgresql.INITDB, reason="needs PostgreSQL")
def test_postgresql_is_killed(redis_url, tmp_path):
    with postgresql.running(durable=True) as server:
        hustings = opened(redis_url, server.url, tmp_path)

        def interrupted(step, match_id):
            with at_step(step, server.kill) as crashes, suppress(ArchiveError):
                hustings.archiver.archive([match_id])
            if crashes:
                server.start()
            return bool(crashes)

        survives_every_step(hustings, interrupted)
