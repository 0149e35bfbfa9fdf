"""The analysis of a finished match."""

import json
import random
from functools import cache
from statistics import fmean

import pytest

from events.match import Match, play, schedule
from games import registry
from games.cubicles.moves import EndTurn
from games.protocol import Table
from games.shapes import load_move
from tests.every_game.sample import disguise_of
from tests.games.cubicles.given import CALLER, STORM, VP, given
from tests.games.simulation import Seeded
from tests.matches import ADA, BEN, CAT, first_decision, in_memory
from workers.bots import analysis, mistakes
from workers.bots.analysis import Review, analyse
from workers.bots.chances import chances
from workers.bots.evaluator import evaluator_of
from workers.bots.levels import answer
from workers.bots.search import Search

KEYS = pytest.mark.parametrize("key", registry.keys())
MARKED = pytest.mark.parametrize("key", sorted(mistakes.MARKED_GAMES))


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(mistakes, "BUDGET", 4500)
    monkeypatch.setattr(analysis, "MOST_REPLAYS", 4)


@cache
def log_of(key):
    """A match that `heuristic`, in seat 0, wins against `random`."""
    pending = in_memory("bot:heuristic", "bot:random", game=registry.find(key))
    while tasks := schedule.bot_tasks(pending.match):
        play.move(pending, "bot", tasks[0].ask.seat, answer(pending.match, tasks[0].ask, Search()))
    return pending.events


@cache
def analysis_of(key):
    return analyse(log_of(key))


@KEYS
def test_every_move_has_chances_and_they_lead_to_the_result(key):
    positions = analysis_of(key)
    played = [e for e in log_of(key) if e["type"] in ("match.started", "move.made")]
    assert [(p["seq"], p["seat"]) for p in positions] == [
        (event["seq"], event["actor"]["seat"]) for event in played
    ]
    assert all(sum(position["chances"]) == pytest.approx(1, abs=1e-3) for position in positions)
    assert 0.2 < positions[0]["chances"][0] < 0.8
    assert positions[-5]["chances"][0] > 0.8
    assert positions[-1]["chances"] == [1, 0]
    assert json.loads(json.dumps(positions, allow_nan=False)) == positions


def test_the_same_log_gives_the_same_analysis():
    assert analyse(log_of("cubicles")) == analysis_of("cubicles")


@MARKED
def test_a_few_bad_moves_are_marked_each_with_a_legal_better_one(key):
    marked = [position for position in analysis_of(key) if "better" in position]
    assert 1 <= sum(position["seat"] == 1 for position in marked) <= mistakes.MOST_FOR_A_SEAT
    for position in marked:
        better, before = position["better"], Match.replayed(log_of(key)[: position["seq"] - 1])
        move = load_move(before.game, better["move"])
        before.game.decide(Table(before.state, Seeded()), position["seat"], move)
        assert mistakes.CLEAR_COST <= better["cost"] <= 1
        assert better["label"].format("Ada", "Ben") != better["played"].format("Ada", "Ben")


@MARKED
def test_a_move_is_judged_the_same_whatever_its_player_could_not_see(key, monkeypatch):
    game, rng = registry.find(key), random.Random(0)
    disguise = disguise_of(game)
    consider = Review._consider

    def on_a_twin(self, event, made):
        real = self.match.state
        self.match.state = disguise(real, event["actor"]["seat"], rng)
        consider(self, event, made)
        self.match.state = real

    # The playouts are slow and repeatable, so it is enough to compare all that they are given.
    cases = []
    monkeypatch.setattr(analysis, "confirmed", lambda *given: cases.append(given) or [])
    monkeypatch.setattr(analysis, "other_outcomes", lambda *_: [])
    analyse(log_of(key))
    monkeypatch.setattr(Review, "_consider", on_a_twin)
    analyse(log_of(key))
    assert cases[0] == cases[1]
    assert cases[0][1], "No move was suspected."


def test_a_missed_win_is_marked_and_a_taken_one_is_not():
    table = given([], [VP, CALLER], hands=[[STORM]], budgets=(10, 10))
    evaluator = evaluator_of(table.game, 2)
    view, ask = table.game.view(table.state, 0), table.asks[0]
    [mark] = mistakes.confirmed(
        evaluator, [mistakes.suspect(evaluator, 9, view, ask, EndTurn())], 2
    )
    assert mark.cost > 0.3
    assert mistakes.suspect(evaluator, 9, view, ask, mark.better) is None
    assert table.then(mark.better).result.winners == (0,)
    # The playouts clear a move that is wrongly suspected.
    swapped = mark._replace(played=mark.better, better=mark.played)
    assert mistakes.confirmed(evaluator, [swapped], 2) == []


def test_only_moves_with_dice_or_draws_have_luck():
    by_seq = {position["seq"]: position["luck"] for position in analysis_of("cubicles")}
    luck = {kind: [] for kind in ("draw", "bid", "attack", "defend")}
    for event in log_of("cubicles"):
        if event["type"] == "move.made" and len(event["data"]["effects"]) <= 3:
            kind, types = event["data"]["move"]["type"], str(event["data"]["effects"])
            if kind in luck and (kind == "draw" or "events.drawn" not in types):
                luck[kind].append(by_seq[event["seq"]][0])
    assert any(luck.pop("draw"))
    assert {each for found in luck.values() for each in found} == {0}


def test_luck_is_shared_out_and_averages_to_nothing():
    lucks = [position["luck"] for position in analysis_of("election-night")]
    assert all(sum(luck) == pytest.approx(0, abs=1e-3) for luck in lucks)
    assert abs(fmean(luck[0] for luck in lucks)) < 0.01 < max(luck[0] for luck in lucks)


@pytest.mark.parametrize("game", registry.every_version(), ids=lambda g: f"{g.key}-{g.version}")
def test_seats_that_leave_have_no_chance_and_default_moves_are_never_marked(game):
    pending = in_memory(ADA, BEN, CAT, game=game, forfeit_after=100)
    for leaver in (1, 2):
        for _ in range(12):
            play.default_move(pending, "timeout", first_decision(pending.match))
        play.resign(pending, leaver)
    positions = analyse(pending.events)
    assert [0 in position["chances"] for position in positions] == [False] * 13 + [True] * 14
    assert all(sum(position["chances"]) == pytest.approx(1, abs=1e-3) for position in positions)
    assert positions[-1]["chances"] == [1, 0, 0]
    assert not any("better" in position for position in positions)


def test_partners_have_the_same_chance():
    game = registry.find("election-night")
    match = in_memory(*["bot:heuristic"] * 4, game=game).match
    first, second, third, fourth = chances(evaluator_of(game, 4), match.state, 4)
    assert (first, second, first + second) == (third, fourth, pytest.approx(1))


def test_a_very_long_match_has_only_some_positions_rated(monkeypatch):
    whole, log = analysis_of("cubicles"), log_of("cubicles")
    monkeypatch.setattr(analysis, "MOST_RATED", len(log))
    found = [position["chances"] for position in Review(log).positions.values()]
    assert found[:-1] == [whole[at - at % 4]["chances"] for at in range(len(whole) - 1)]
    assert found[-1] == [1, 0]


def test_a_match_that_never_started_has_no_positions():
    assert analyse(in_memory("me", "open").events) == []
