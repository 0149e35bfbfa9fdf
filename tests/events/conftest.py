import pytest

from events.commands.moves import Moves
from events.proof.keyring import Keyring
from events.store import Store
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from games import registry
from tests.events.haggle import Haggle


@pytest.fixture
def referee(redis_url):
    return Referee(Store(redis_url))


@pytest.fixture
def keyring(tmp_path):
    return Keyring(tmp_path / "keys")


@pytest.fixture
def moves(referee, keyring):
    return Moves(referee, SideStreams(referee.store), keyring)


@pytest.fixture
def haggle(monkeypatch):
    game = Haggle()
    monkeypatch.setitem(registry._GAMES, game.key, {game.version: game})
    return game
