"""The API in this process, with an archive, and ratings that take the ledger a little at a time."""

import pytest

from tests.archive.conftest import api, hustings

__all__ = ["api", "hustings"]


@pytest.fixture(autouse=True)
def short_batches(monkeypatch):
    monkeypatch.setattr("projections.ratings.rater.BATCH", 7)
