"""The `search` bot: what it plays, what it spends, and how long it takes."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from games import registry
from games.cubicles import Cubicles
from games.cubicles.moves import EndTurn
from games.protocol import Table
from tests.games.cubicles.given import CALLER, STORM, given
from tests.games.simulation import Seeded, Simulation, at_random, by_heuristic, by_search
from tests.matches import first_decision, in_memory
from workers.bots import playouts, runner, search
from workers.bots.evaluator import Evaluator, NetworkEvaluator, Rated, Rating, evaluator_of
from workers.bots.search import Search

GAMES = pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())
TABLES = {
    f"{game.key}-{game.version}-{variant.name}": (game, variant)
    for game in registry.every_version()
    for variant in game.variants
}


def decided(bot, table):
    ask = table.asks[0]
    return bot(table.game, table.game.view(table.state, ask.seat), ask, Seeded())


def one_card_from_winning():
    return given([], [CALLER], hands=[[STORM]], budgets=(10, 10))


@pytest.fixture
def simulated(monkeypatch):
    """Counts the moves that the network rates."""
    count, rate = [0], NetworkEvaluator.rate

    def counting(self, state, seat, moves, chance):
        count[0] += len(moves)
        return rate(self, state, seat, moves, chance)

    monkeypatch.setattr(NetworkEvaluator, "rate", counting)
    return count


@pytest.mark.thorough
@pytest.mark.parametrize("name", TABLES)
def test_it_finishes_every_variant_also_after_a_rival_has_left(name):
    game, variant = TABLES[name]
    assert isinstance(evaluator_of(game, variant.seats), NetworkEvaluator)
    match = Simulation(game, variant, seed=1)
    players = [by_search, at_random, *[by_heuristic] * (variant.seats - 2)]
    while len(match.steps) < 30 and match.result is None:
        match.advance(players)
    if variant.seats > 2:
        match.resign(2)
    assert match.finish(players).result.standings


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("key", "least"), [("campaign-secrets", 0.45), ("election-night", 0.62), ("cubicles", 0.58)]
)
def test_the_shipped_weights_still_fit_the_features(key, least):
    """The matches are seeded. The bounds leave room for any weights that are as good."""
    game, won = registry.find(key), 0
    for number in range(60):
        players = [by_search, by_heuristic][:: -1 if number % 2 else 1]
        match = Simulation(game, game.variants[0], number // 2, first_seat=0).finish(players)
        won += number % 2 in match.result.winners
    assert won / 60 >= least


@GAMES
def test_large_tables_get_their_own_networks_where_the_game_asks_for_them(game):
    assert evaluator_of(game, 2).foresight is game.foresight
    assert evaluator_of(game, 3).foresight is (game.large_table_foresight or game.foresight)


@GAMES
def test_it_beats_random_play(game):
    for seed in range(3):
        match = Simulation(game, game.variants[0], seed).finish([by_search, at_random])
        assert match.result.winners == (0,)


def test_it_takes_a_win_that_is_there():
    table = one_card_from_winning()
    assert table.then(decided(Search(steady=False), table)).result.winners == (0,)


def test_playouts_overrule_a_network_that_is_a_little_wrong(monkeypatch):
    table, ranked = one_card_from_winning(), NetworkEvaluator.ranked
    table.state.budgets[0] = 1000

    def mistaken(self, state, ask, moves, chance):
        found = ranked(self, state, ask, moves, chance)
        if (state.quarter, ask) != (table.state.quarter, table.asks[0]):
            return found
        return [Rated(EndTurn(), Rating(0.51)), Rated(found[0].move, Rating(0.5))]

    monkeypatch.setattr(NetworkEvaluator, "ranked", mistaken)
    assert decided(Search(steady=False), table) == EndTurn()
    assert table.then(decided(Search(400, steady=False), table)).result.winners == (0,)


def test_a_game_with_no_network_improves_on_its_heuristic_by_playouts(monkeypatch):
    table = one_card_from_winning()
    game = table.game = Cubicles(version=1)
    game.foresight, heuristic = None, game.heuristic

    def careless(state, ask, chance):
        return game.default(state, ask) if ask.seat == 0 else heuristic(state, ask, chance)

    monkeypatch.setattr(game, "heuristic", careless)
    assert type(evaluator_of(game, 2)) is Evaluator
    assert decided(Search(steady=False), table) == EndTurn()
    assert table.then(decided(Search(400, steady=False), table)).result.winners == (0,)


@pytest.mark.parametrize("budget", [1, 3, 50, 600])
def test_it_keeps_to_its_budget(budget, simulated):
    game = registry.find("election-night")
    decided(Search(budget), Simulation(game, game.variants[0]))
    assert budget <= simulated[0] < budget + len(game.box.candidates)


def test_a_forced_move_takes_the_same_work_and_time_as_a_free_one(simulated, monkeypatch):
    slept = []
    clock = SimpleNamespace(monotonic=lambda: simulated[0] / 10_000, sleep=slept.append)
    monkeypatch.setattr(search, "time", clock)
    monkeypatch.setattr(playouts, "time", clock)
    forced, free = given(), given([CALLER], hands=[[STORM]])
    for table, choices in ((forced, 1), (free, 3)):
        assert len(table.game.foresight.candidates(table.state, table.asks[0])) == choices
        simulated[0] = 0
        decided(Search(), table)
        assert 50 <= simulated[0] < 50 + choices
        assert clock.monotonic() + slept[-1] == pytest.approx(0.03)


@GAMES
def test_the_clock_cuts_a_search_short_before_its_deadline(game, simulated):
    match = in_memory("bot:search", "bot:search", game=game).match
    decision = first_decision(match)
    move = runner.think(match, decision.ask, budget=10**6, now=decision.deadline)
    game.decide(Table(match.state, Seeded()), decision.ask.seat, move)
    assert simulated[0] < 100


@pytest.mark.thorough
def test_the_commands_and_the_api_do_not_load_the_networks():
    check = "import sys, service.app, service.cli; assert 'workers.bots.network' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_it_stops_hoarding_once_an_election_drags():
    game = registry.find("election-night")
    match, evaluator = Simulation(game, game.variants[0]), evaluator_of(game, 2)

    def hoards():
        moves = evaluator.candidates(match.state, match.asks[0])
        return len(moves) > 1 and decided(Search(steady=False), match).type == "pass"

    while not hoards():
        match.advance(by_search)
    match.state.turn_number = match.state.last_claim = match.state.turn_number + 100
    assert decided(Search(steady=False), match).type == "claim"
