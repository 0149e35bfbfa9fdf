import gc
import itertools
import os

import pytest
import redis

from events.match import chance
from games import registry
from service.app import create_app
from service.local.own_redis import OwnRedis
from service.settings import Settings
from service.wiring import Hustings
from tests import postgresql
from tests.clock import ManualClock
from tests.exports import digest
from tests.running import Running
from tests.service.client import Client, app_of, in_process, over_the_wire


@pytest.fixture(autouse=True)
def _same_deals():
    """Gives each test the same series of seeds, so that none depends on a lucky deal.

    This reaches only matches made in this process. One on a real service needs its own `seed`.
    """
    numbers = itertools.count()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chance, "new_seed", lambda: digest(f"seed {next(numbers)}"))
        yield


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """The URL of a real Redis, one for each test process. It does not wait for the disk."""
    with OwnRedis(tmp_path_factory.mktemp("redis"), durable=False).running() as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    """The URL of an empty Redis."""
    with redis.Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A real `hustings up`, shared. A test that stops or breaks one starts its own `Running`."""
    with Running(
        tmp_path_factory.mktemp("service"), {"HUSTINGS_SIGN_UP_RATE": "9999/1"}
    ) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """A real PostgreSQL, one for each test process. A test that stops it starts it again."""
    if not postgresql.INITDB:
        pytest.skip("needs PostgreSQL")
    with postgresql.running() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def archive_url(request, tmp_path):
    """The URL of an empty archive of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'archive.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """It has a Redis to itself, as its heartbeat would disturb the tests of outages."""
    folder = tmp_path_factory.mktemp("app")
    with OwnRedis(folder, durable=False).running() as url:
        hustings = Hustings(Settings(redis_url=url, data=folder, rate_limits="off"))
        try:
            yield create_app(hustings)
        finally:
            hustings.close()


@pytest.fixture
def hustings(app):
    """The app's parts, on an empty Redis. Lists wait for `hustings.projector.catch_up()`."""
    parts = app.extensions["hustings"]
    parts.store.redis.flushall()
    parts.projections._good_until = 0
    return parts


@pytest.fixture
def clock(hustings, monkeypatch):
    """Stops the app's time, until the test moves it."""
    clock = ManualClock()
    monkeypatch.setattr(hustings.store, "clock", clock)
    return clock


@pytest.fixture
def short_waits(monkeypatch):
    """Turns off this process's caches, and the waits for others' to lapse. Not for `service`."""
    for name in (
        "service.accounts.shared_cache.LOOK_SECONDS",
        "service.accounts.sign_in.USE_SAVED_SECONDS",
        "projections.store.GENERATION_SECONDS",
        "projections.rebuild.GENERATION_SECONDS",
    ):
        monkeypatch.setattr(name, 0)


@pytest.fixture
def api(app, hustings):
    """A visitor with no token, of the API in this process, which has no workers."""
    return in_process(app)


@pytest.fixture
def wire(service):
    """A visitor with no token, of the real service."""
    return over_the_wire(service.url)


@pytest.fixture
def ada(api):
    return api.sign_up("Ada")


@pytest.fixture
def ben(api):
    return api.sign_up("Ben")


@pytest.fixture
def cat(api):
    return api.sign_up("Cat")


@pytest.fixture
def arbiter(hustings, api):
    return Client(api.send, **hustings.accounts.register("Arbiter", arbiter=True))


@pytest.fixture(params=registry.keys())
def game(request):
    return registry.find(request.param)


@pytest.fixture
def limited(hustings):
    """Another web process on the same store, with limits on and these settings."""
    started = []

    def limited(**flags):
        own = {"redis_url": hustings.settings.redis_url, "data": hustings.settings.data}
        started.append(Hustings(Settings.from_environment({}, **own | flags)))
        client = in_process(app_of(started[-1]))
        client.hustings = started[-1]
        return client

    yield limited
    for each in started:
        each.close()


def pytest_configure():
    """The developer's own settings must never point a test at real data."""
    for name in list(os.environ):
        if name == "REDIS_URL" or name.startswith("HUSTINGS_"):
            del os.environ[name]


def pytest_collection():
    """Importing makes little garbage, so the collector need seldom look for it."""
    gc.set_threshold(200_000, 20, 20)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Puts the files that use `service` first, so that one process runs them and starts it.

    Each `service` takes seconds to start, and a twentieth of a core from then on.
    """
    first = {item.path for item in items if "service" in item.fixturenames}
    items.sort(key=lambda item: item.path not in first)


def pytest_collection_finish():
    """Keeps the garbage collector from going through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def pytest_sessionfinish(session):
    """CI has every tool, so a skip there means that something went unchecked."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nWith CI=true, a skipped test fails the run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
