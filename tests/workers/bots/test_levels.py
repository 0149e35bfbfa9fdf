"""What holds of every level of bot, in every game."""

import random
from importlib import import_module

import pytest

from events.match import play, schedule
from games import registry
from games.protocol import Table
from tests.every_game.sample import package_of
from tests.games.cubicles.given import CALLER, STORM, given
from tests.games.simulation import Seeded
from tests.matches import first_decision, in_memory
from workers.bots import runner, search
from workers.bots.levels import LEVELS, answer
from workers.bots.search import Search

GAMES = pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())


@GAMES
@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_never_change_a_bots_move(game, level):
    disguise = import_module(f"tests.games.{package_of(game)}.twin").disguise
    pending, rng, differed = in_memory(*[f"bot:{level}"] * 2, game=game), random.Random(0), 0
    while pending.match.seq < 25 and not pending.match.over:
        ask, twin = schedule.bot_tasks(pending.match)[0].ask, pending.match.copy()
        twin.state = disguise(twin.state, ask.seat, rng)
        differed += twin.state != pending.match.state
        move = answer(pending.match, ask, Search(150))
        assert answer(twin, ask, Search(150)) == move
        play.move(pending, "bot", ask.seat, move)
    assert differed > 10


@pytest.mark.parametrize(
    ("game", "variant"),
    [(game, variant) for game in registry.newest() for variant in game.variants],
)
def test_search_finishes_every_variant(game, variant):
    seats = ["bot:search", *["bot:heuristic"] * (variant.seats - 1)]
    pending = in_memory(*seats, game=game, options=dict(variant.options))
    while bot_tasks := schedule.bot_tasks(pending.match):
        play.move(
            pending,
            "bot",
            bot_tasks[0].ask.seat,
            answer(pending.match, bot_tasks[0].ask, Search(10)),
        )
        assert 0 <= game.prospects(pending.match.state, 0) <= 1
    assert pending.match.result


def test_search_overrules_a_rule_of_thumb_that_misses_a_win(monkeypatch):
    table = given([], [CALLER], hands=[[STORM]], budgets=(10, 10))
    game = table.game
    heuristic = game.heuristic

    def careless(state, ask, chance):
        return game.default(state, ask) if ask.seat == 0 else heuristic(state, ask, chance)

    monkeypatch.setattr(game, "heuristic", careless)
    move = Search(300)(game, game.view(table.state, 0), table.asks[0], Seeded())
    assert table.then(move).result.winners == (0,)


@pytest.fixture
def simulated(monkeypatch):
    """Counts the moves that a search plays out."""
    count, playout = [0], search._playout

    def counting(*arguments, **more):
        value, moves = playout(*arguments, **more)
        count[0] += moves
        return value, moves

    monkeypatch.setattr(search, "_playout", counting)
    return count


def test_a_forced_move_takes_the_whole_budget_too(simulated):
    table = given(step="discard")
    game, ask = table.game, table.asks[0]
    [forced] = game.choices(table.state, ask).moves
    assert Search(200)(game, game.view(table.state, 0), ask, Seeded()) == forced
    assert 200 <= simulated[0] < 300


@GAMES
def test_the_clock_cuts_a_search_short_before_its_deadline(game, simulated):
    match = in_memory("bot:search", "bot:search", game=game).match
    decision = first_decision(match)
    move = runner.think(match, decision.ask, budget=10**6, now=decision.deadline)
    game.decide(Table(match.state, Seeded()), decision.ask.seat, move)
    assert simulated[0] < 100
