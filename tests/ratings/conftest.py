"""The API in this process, with an archive, and ratings that take the ledger a little at a time."""

from contextlib import closing

import pytest

from tests.archive.conftest import api
from tests.archive.past import opened

__all__ = ["api"]


@pytest.fixture
def hustings(redis_url, archive_url, tmp_path):
    with closing(opened(redis_url, archive_url, tmp_path)) as parts:
        yield parts
        if archive_url:
            parts.store.archive.database.close()


@pytest.fixture(autouse=True)
def short_batches(monkeypatch):
    monkeypatch.setattr("projections.ratings.rater.BATCH", 7)
