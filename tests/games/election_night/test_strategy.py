"""The heuristic."""

import random

from tests.games.election_night.given import GAME, Match
from tests.games.election_night.twin import disguise
from tests.games.simulation import Seeded, at_random, by_heuristic


def test_it_beats_random_play():
    results = [Match(seed=seed).finish([by_heuristic, at_random]).result for seed in range(10)]
    assert sum(result.winners == (0,) for result in results) >= 8


def test_it_reads_nothing_hidden():
    match, rng = Match(4), random.Random(0)
    while match.asks:
        ask = match.asks[0]
        assert GAME.heuristic(disguise(match.state, ask.seat, rng), ask, Seeded()) == match.advice
        match.makes(match.advice)
    assert any(effect.type == "partner.answered" for effect in match.effects)
