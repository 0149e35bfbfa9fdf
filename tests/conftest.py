import os

import pytest
import redis

from service.local.own_redis import OwnRedis
from tests import postgresql
from tests.running import Running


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


def pytest_configure():
    """The developer's own settings must never point a test at real data."""
    for name in list(os.environ):
        if name == "REDIS_URL" or name.startswith("HUSTINGS_"):
            del os.environ[name]


def pytest_sessionfinish(session):
    """CI has every tool, so a skip there means that something went unchecked."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nWith CI=true, a skipped test fails the run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
