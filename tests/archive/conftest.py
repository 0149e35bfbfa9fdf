"""The API in this process, with an archive. Every test runs on SQLite and on PostgreSQL."""

from contextlib import closing

import pytest

from tests.archive.past import opened
from tests.service.client import app_of, in_process


@pytest.fixture
def hustings(redis_url, archive_url, tmp_path):
    # Lists and subscribers read every partition. Four are enough to have something to merge.
    with closing(opened(redis_url, archive_url, tmp_path, partitions=4)) as parts:
        yield parts
        if archive_url:
            parts.store.archive.database.close()


@pytest.fixture
def api(hustings):
    return in_process(app_of(hustings))
