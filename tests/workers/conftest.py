import pytest

from tests.events.conftest import clock, haggle, referee
from tests.workers.processes import WorkerProcesses

__all__ = ["clock", "haggle", "referee"]


@pytest.fixture
def processes(redis_url, tmp_path):
    with WorkerProcesses(redis_url, tmp_path) as processes:
        yield processes
