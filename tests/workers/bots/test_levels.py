"""What holds of every level of bot, in every game."""

import random

import pytest

from events.match import play, schedule
from games import registry
from tests.every_game.sample import disguise_of
from tests.matches import in_memory
from workers.bots.levels import LEVELS, answer
from workers.bots.search import Search

GAMES = pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())


@GAMES
@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_never_change_a_bots_move(game, level):
    disguise = disguise_of(game)
    pending, rng, differed = in_memory(*[f"bot:{level}"] * 2, game=game), random.Random(0), 0
    while pending.match.seq < 25 and not pending.match.over:
        ask, twin = schedule.bot_tasks(pending.match)[0].ask, pending.match.copy()
        twin.state = disguise(twin.state, ask.seat, rng)
        differed += twin.state != pending.match.state
        # Every third decision has enough for playouts.
        search = Search(50 if pending.match.seq % 3 else 300, steady=False)
        move = answer(pending.match, ask, search)
        assert answer(twin, ask, search) == move
        play.move(pending, "bot", ask.seat, move)
    assert differed > 10
