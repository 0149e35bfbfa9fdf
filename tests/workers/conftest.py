import pytest

from tests.events.conftest import clock, haggle, referee
from tests.workers.crew import Crew

__all__ = ["clock", "haggle", "referee"]


@pytest.fixture
def crew(redis_url, tmp_path):
    with Crew(redis_url, tmp_path) as crew:
        yield crew
