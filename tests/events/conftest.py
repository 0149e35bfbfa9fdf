from functools import partial

import pytest

from events.commands.context import CommandContext
from events.commands.invite_codes import InviteCodes
from events.commands.moves import make_move
from events.proof.keyring import Keyring
from events.store import Store
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from games import registry
from tests.clock import ManualClock
from tests.events.haggle import Haggle


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def referee(redis_url, clock):
    """Its time stands still until the test moves `clock`."""
    return Referee(Store(redis_url, clock=clock))


@pytest.fixture
def keyring(tmp_path):
    return Keyring(tmp_path / "keys")


def mover(referee, keyring):
    """`make_move` on a referee, with none of the service's limits."""
    context = CommandContext(
        referee=referee,
        side_streams=SideStreams(referee.store),
        invite_codes=InviteCodes(referee.store),
        keyring=keyring,
        require_access=lambda match_id, player: None,
        require_room=lambda player: None,
    )
    return partial(make_move, context)


@pytest.fixture
def send(referee, keyring):
    return mover(referee, keyring)


@pytest.fixture
def haggle(monkeypatch):
    game = Haggle()
    monkeypatch.setitem(registry._GAMES, game.key, {game.version: game})
    return game
