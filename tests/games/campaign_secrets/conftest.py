import pytest

from games import registry
from tests.games.campaign_secrets import given


@pytest.fixture(autouse=True, params=registry.versions("campaign-secrets"))
def version(request):
    """Runs each test under every version of the rules, unless it is marked `only_in` one."""
    return request.param


@pytest.fixture(autouse=True)
def _game(version, request, monkeypatch):
    game = registry.find("campaign-secrets", version)
    monkeypatch.setattr(given, "GAME", game)
    monkeypatch.setattr(request.module, "GAME", game, raising=False)
