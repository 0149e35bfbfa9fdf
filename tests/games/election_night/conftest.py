import pytest

from tests.games.election_night.given import VERSIONS, Match


@pytest.fixture(autouse=True, params=VERSIONS, ids="version-{}".format)
def version(request, monkeypatch):
    """Runs each test on every version, unless it parametrizes this itself."""
    monkeypatch.setattr(Match, "version", request.param)
    return request.param
