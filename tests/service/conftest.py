"""The API in this process (`api`), with no workers, and the real service over the wire (`wire`)."""

import pytest

from games import registry
from service.app import create_app
from service.local.own_redis import OwnRedis
from service.settings import Settings
from service.wiring import Hustings
from tests.clock import ManualClock
from tests.service.client import in_process, over_the_wire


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
def api(app, hustings):
    """A visitor with no token."""
    return in_process(app)


@pytest.fixture
def wire(service):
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


@pytest.fixture(params=registry.keys())
def game(request):
    return registry.find(request.param)
