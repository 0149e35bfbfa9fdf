"""What the value network relies on, in every game that has one."""

import math
import random

from tests.every_game.sample import disguise_of
from tests.games.simulation import Seeded

# Of each kind of decision.
STOPS = 5


def decisions(sample):
    for states in sample.stops_by_kind.values():
        for state in states[:STOPS]:
            yield from ((state, ask) for ask in sample.questions(state))


def foreseen(sample, foresight, state, ask):
    """All that the network is shown for a decision: its moves, and where each of them leads."""
    listed = sample.game.choices(state, ask).moves
    moves = [*foresight.candidates(state, ask), *listed[:2], *listed[-2:]]
    seen = [(None, foresight.features(state, ask.seat))]
    for move in moves:
        for after in foresight.outcomes(state, ask.seat, move):
            margin = foresight.margin(after, ask.seat)
            seen.append((move, foresight.features(after, ask.seat) if margin is None else [margin]))
    return seen


def test_a_seat_foresees_the_same_in_a_twin_and_changes_nothing(sample):
    disguise = disguise_of(sample.game)
    for foresight in filter(None, [sample.game.foresight, sample.game.large_table_foresight]):
        rng, lengths = random.Random(0), set()
        for state, ask in decisions(sample):
            before = state.copy()
            seen = foreseen(sample, foresight, state, ask)
            assert foreseen(sample, foresight, disguise(state, ask.seat, rng), ask) == seen
            assert state == before
            assert all(math.isfinite(number) for _, row in seen for number in row)
            lengths |= {len(row) for _, row in seen}
        assert len(lengths - {1}) == 1


def test_every_candidate_is_legal(sample):
    tried = 0
    for state, ask in decisions(sample):
        for move in sample.game.foresight.candidates(state, ask):
            assert sample.attempt(state, ask.seat, move).refusal is None, move
            tried += 1
    assert tried


def test_reshuffling_changes_nothing_that_a_seat_sees(sample):
    game, chance, changed = sample.game, Seeded(), 0
    for state, ask in decisions(sample):
        twin = game.foresight.reshuffled(state, chance)
        assert game.view(twin, ask.seat) == game.view(state, ask.seat)
        assert game.inventory(twin) == game.inventory(state)
        changed += twin != state
    assert changed


def test_only_a_seat_that_has_finished_has_a_margin(sample):
    game = sample.game
    for state, ask in decisions(sample):
        assert game.foresight.margin(state, ask.seat) is None
    for state in sample.ends:
        margins = [game.foresight.margin(state, seat) for seat in sample.seats]
        result = game.standings(state)
        if result.winners and result.reason != "pledge":
            assert margins[result.winners[0]] == max(margins)
