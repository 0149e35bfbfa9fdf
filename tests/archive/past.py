"""Makes matches that are over, moves them to the archive, and reads all there is of them."""

from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sql

from events.operations import restore
from events.store.archive.start_up import open_archive
from projections.rebuild import file_archived
from service.local.own_redis import OwnRedis
from service.settings import Settings
from service.wiring import Hustings
from tests.service.client import app_of, at, in_process, play


def opened(redis_url, archive_url, data, **settings):
    settings = {"rate_limits": "off", **settings}
    parts = Hustings(Settings(redis_url=redis_url, archive_url=archive_url, data=data, **settings))
    parts.store.check()
    open_archive(parts.store)
    return parts


def finished(first, second, moves=6, **terms):
    """A short match that `second` has resigned, with a message and a refused move."""
    view = first.start(second, **terms)
    view = play(view, first, second, until=lambda view: view["seq"] > moves)
    first.act(view, "messages", text="Good luck \U0001f340\nand have fun").ok(201)
    second.act(view, "resign").ok(201)
    return first.view(view)


def archive_all(hustings):
    """Archives what is over, once the projector and the subscribers have seen it."""
    hustings.projector.catch_up()
    for subscriber in hustings.subscribers:
        subscriber.catch_up()
    moved, failed = hustings.archiver.archive_all()
    assert not failed
    return moved


def in_redis(hustings, match):
    return hustings.referee.log.live_length(match["id"]) > 0


def everything(reader, match):
    """The reply of every route that reads a match."""
    last = match["seq"]
    paths = ["", "export", "scores", "messages", "looks", "disputes", "events?limit=3&after=2"]
    paths += [f"events?after={last}", "events?as=0", "messages?limit=1", f"audit/{last}", "head"]
    paths += [f"?at={seq}&as=referee" for seq in (1, 2, last)]
    replies = {path: reader.get(at(match, path).replace("/?", "?")) for path in paths}
    return {path: (reply.status, reply.body) for path, reply in replies.items()}


def execute(hustings, statement, **values):
    hustings.store.archive.database.write(lambda c: c.execute(sql.text(statement), values))


def select(hustings, statement):
    return hustings.store.archive.database.read(lambda c: c.execute(sql.text(statement)).all())


@contextmanager
def archive_down(hustings, request):
    """Takes SQLite's file away, or kills PostgreSQL."""
    url = hustings.store.archive_url
    if url.startswith("sqlite"):
        path = Path(url.removeprefix("sqlite:///"))
        stop, start = lambda: path.rename(f"{path}.away"), lambda: Path(f"{path}.away").rename(path)
    else:
        server = request.getfixturevalue("postgres")
        stop, start = server.kill, server.start
    stop()
    try:
        yield
    finally:
        start()


@contextmanager
def disk_full(hustings):
    """Makes the database refuse to grow, with the error that it gives on a full disk."""
    database = hustings.store.archive.database
    if hustings.store.archive_url.startswith("sqlite"):
        # The limit is of the pool's one connection, and ends with it.
        database.read(lambda c: c.exec_driver_sql("PRAGMA max_page_count = 1").all())
        yield
        database.close()
        return
    execute(
        hustings,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$",
    )
    execute(
        hustings, "CREATE TRIGGER t BEFORE INSERT ON hustings_streams EXECUTE FUNCTION no_room()"
    )
    yield
    execute(hustings, "DROP FUNCTION no_room CASCADE")


@contextmanager
def restored(folder, archive_url):
    """Gives the parts of a new service that holds the backup, and a visitor to it."""
    (data := folder / "new").mkdir()
    redis = OwnRedis(data, durable=False)
    with redis.running() as url, closing(opened(url, archive_url, data)) as parts:
        file_lists = partial(file_archived, parts.store, lambda _: None)
        path = folder / "backup"
        last_steps = file_lists, parts.rater.rebuild
        restore.restore(parts.store, data / "keys", path, lambda _: None, 60, *last_steps)
        parts.projector.catch_up()
        yield parts, in_process(app_of(parts))
