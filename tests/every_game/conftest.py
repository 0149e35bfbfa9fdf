import pytest

from games import registry
from tests.every_game.sample import Sample

GAMES = {f"{game.key}-{game.version}": game for game in registry.every_version()}
VARIANTS = {
    f"{name}-{variant.name}": (game, variant)
    for name, game in GAMES.items()
    for variant in game.variants
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="session", params=VARIANTS)
def sample(request):
    return Sample(*VARIANTS[request.param])
