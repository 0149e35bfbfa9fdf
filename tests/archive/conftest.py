"""The API in this process, with an archive. Every test runs on SQLite and on PostgreSQL."""

from contextlib import closing

import pytest

from tests.archive.past import opened
from tests.service.client import app_of, in_process


@pytest.fixture
def hustings(redis_url, archive_url, tmp_path):
    parts = opened(redis_url, archive_url, tmp_path)
    with closing(parts), closing(parts.store.archive.database):
        yield parts


@pytest.fixture
def api(hustings):
    return in_process(app_of(hustings))
