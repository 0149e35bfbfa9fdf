import pytest

from service.app import create_app
from service.settings import Settings
from service.wiring import Hustings
from tests.service.client import in_process


@pytest.fixture
def limited(hustings):
    """Another web process on the same store, with limits on and these settings."""
    started = []

    def limited(**flags):
        own = {"redis_url": hustings.settings.redis_url, "data": hustings.settings.data}
        started.append(Hustings(Settings.from_environment({}, **own, **flags)))
        client = in_process(create_app(started[-1]))
        client.hustings = started[-1]
        return client

    yield limited
    for each in started:
        each.close()
