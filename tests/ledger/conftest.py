"""The API in this process, with an archive, and a ledger whose segments are short."""

import pytest

from tests.archive.conftest import api, hustings

__all__ = ["api", "hustings"]


@pytest.fixture
def archive_url(tmp_path):
    return f"sqlite:///{tmp_path / 'archive.sqlite3'}"


@pytest.fixture(autouse=True)
def short_segments(monkeypatch):
    for module in ("events.store.ledger.ledger", "events.operations.ledger_records"):
        monkeypatch.setattr(f"{module}.SEGMENT", 4)
