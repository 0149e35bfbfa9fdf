import pytest

from tests.games.cubicles import given


@pytest.fixture(autouse=True, params=given.VERSIONS, ids="v{}".format)
def version(request, monkeypatch):
    """Runs each test under each rules version, as the `GAME` and `DECK` that it has imported."""
    game = given.VERSIONS[request.param]
    for module in (given, request.module):
        monkeypatch.setattr(module, "GAME", game, raising=False)
        monkeypatch.setattr(module, "DECK", game.deck, raising=False)
    return game
