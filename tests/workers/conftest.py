import pytest

from tests.events.conftest import haggle, referee
from tests.workers.crew import Crew

__all__ = ["haggle", "referee"]


@pytest.fixture
def crew(redis_url, tmp_path):
    with Crew(redis_url, tmp_path) as crew:
        yield crew
