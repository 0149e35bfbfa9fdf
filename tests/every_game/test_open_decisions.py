"""What a choice says is what it does, from rules version 2 on.

While a seat's decision is open, a rival may answer a decision of its own, make or answer an
offer, or resign. After any of those, each answer that was listed is either refused, or has the
same label and the same cost as before.
"""

import random
from typing import NamedTuple

import pytest

from games import registry
from games.outcome import outcome
from games.protocol import Move, Table
from tests.every_game.conftest import VARIANTS
from tests.every_game.sample import Sample
from tests.games.simulation import Seeded, at_random, by_heuristic

# Positions tried for each kind of decision. Larger tables cost more, so the seats divide this.
STOPS = 60
# Moves tried from each long list.
FEW = 4


class Act(NamedTuple):
    """What a rival does: a move, or with None its resignation."""

    seat: int
    move: Move | None


@pytest.mark.parametrize("name", [name for name in VARIANTS if VARIANTS[name][0].version >= 2])
def test_no_rival_changes_what_a_listed_answer_says_or_costs(name):
    game, variant = VARIANTS[name]
    sample = Sample(game, variant, players=(at_random, by_heuristic))
    kinds = sample.stops_by_kind.values()
    compared = check(sample, [stop for stops in kinds for stop in stops[: STOPS // variant.seats]])
    # At two seats a resignation ends the match, so a game without offers has nothing to compare.
    assert compared or variant.seats == 2


def test_a_swap_during_a_fight_in_version_1_of_cubicles_is_caught():
    game = registry.find("cubicles", 1)
    with pytest.raises(AssertionError, match=r"Accept.* changes the label .*lose \$"):
        check(*every_defence(game))


def test_a_cost_that_changes_under_the_same_label_is_caught(monkeypatch):
    game = registry.find("cubicles", 1)
    monkeypatch.setattr(game, "label", lambda state, seat, move, words: repr(move))
    with pytest.raises(AssertionError, match=r"Accept.* changes the cost of Defend"):
        check(*every_defence(game))


def every_defence(game):
    """Returns a sample of many matches, and all of its positions in which a seat must defend."""
    sample = Sample(game, game.variants[0], players=(at_random, by_heuristic) * 5)
    states = [at.state for at in sample.positions]
    return sample, [state for state in states if any(a.kind == "defence" for a in game.asks(state))]


def check(sample, stops):
    """Tries rivals' acts at these positions, and returns how many answers it compared."""
    game, rng, compared = sample.game, random.Random(0), 0
    for stop in stops:
        ask = rng.choice(game.asks(stop))
        for state in [stop, *with_an_offer(sample, stop, ask, rng)]:
            answers = some(game.choices(state, ask).moves, rng, 2 * FEW)
            for act in rivals_acts(sample, state, ask.seat, rng):
                compared += compare(sample, state, ask, answers, act)
    return compared


def some(items, rng, most=FEW):
    return rng.sample(list(items), min(most, len(items)))


def with_an_offer(sample, state, ask, rng):
    """Positions with one more offer to accept, made by the seat itself or by another."""
    game = sample.game
    for seat in dict.fromkeys([ask.seat, rng.choice(sample.seats)]):
        for move in some(game.anytime(state, seat), rng):
            after = sample.attempt(state, seat, move).table.state
            if ask in game.asks(after) and game.offers(after):
                yield after


def rivals_acts(sample, state, seat, rng):
    game = sample.game
    rivals = [other for other in sample.seats if other != seat]
    for ask in sample.questions(state):
        if ask.seat != seat:
            yield from (Act(ask.seat, move) for move in some(game.choices(state, ask).moves, rng))
    playing = {each for side in game.sides(state, len(sample.seats)) for each in side}
    for rival in some([rival for rival in rivals if rival in playing], rng, 2):
        yield Act(rival, None)
        yield from (Act(rival, move) for move in some(game.anytime(state, rival), rng, 1))


def compare(sample, before, ask, answers, act):
    game, seat = sample.game, ask.seat
    after = acted(sample, before, act).state
    if ask not in game.asks(after) or outcome(game, after, len(sample.seats)):
        return 0
    for move in answers:
        late = sample.attempt(after, seat, move)
        if late.refusal:
            continue
        was, now = (game.label(state, seat, move, sample.words) for state in (before, after))
        assert was == now, f"{act} changes the label {was!r} to {now!r}."
        early = sample.attempt(before, seat, move).table
        effects = early.effects
        # Answers to one question take effect together, so the rival's is added to an early one.
        if is_asked(game, before, act) and is_asked(game, early.state, act):
            effects = effects + acted(sample, early.state, act).effects
        was, now = cost(game, before, seat, effects), cost(game, after, seat, late.table.effects)
        assert was == now, f"{act} changes the cost of {move} from {was} to {now}."
    return len(answers)


def is_asked(game, state, act):
    """Whether the act settles a reaction that is open to its seat."""
    answers = act.move is None or not act.move.anytime
    return answers and any(ask.seat == act.seat and ask.reaction for ask in game.asks(state))


def acted(sample, state, act):
    table = Table(state.copy(), Seeded())
    if act.move is None:
        table.state.depart(act.seat)
        sample.game.leave(table, act.seat)
    else:
        sample.game.decide(table, act.seat, act.move)
    return table


def cost(game, state, seat, effects):
    """The most by which these effects lower the seat's score, before the next turn begins."""
    state, scores = state.copy(), [score(game, state, seat)]
    turn = game.turn(state)
    for effect in effects:
        effect.apply(state)
        if game.turn(state) != turn:
            break
        scores.append(score(game, state, seat))
    return scores[0] - min(scores)


def score(game, state, seat):
    return next(place.score for place in game.standings(state).standings if place.seat == seat)
