"""Each seat's chance of winning, as the referee sees it: with every hand, but no deck's order."""

from collections.abc import Sequence
from typing import Any

from games.outcome import outcome
from games.protocol import Effect, Move, Seat, Table
from workers.bots.chance import BotChance
from workers.bots.evaluator import Evaluator

# A move that comes out the same so many times is taken to have no luck in it.
_REPEATS = 3


def chances(evaluator: Evaluator, state: Any, seats: int) -> list[float]:
    """Returns a chance for each seat. Partners have the same, and those of the sides sum to 1."""
    game, result = evaluator.game, outcome(evaluator.game, state, seats)
    if result and result.winners:
        return [float(seat in result.winners) for seat in range(seats)]
    sides = [side for side in game.sides(state, seats) if not state.departed.issuperset(side)]
    if result:
        # A draw is shared by the best sides, which may have gone out together.
        best = [place.seat for place in result.standings if place.rank == 1]
        sides = [side for side in sides if set(side) & set(best)] or [(seat,) for seat in best]
    playing = [seat for side in sides for seat in side]
    scores = [1.0] * len(playing) if result else evaluator.scores(state, playing)
    shares = {seat: score / sum(scores) for seat, score in zip(playing, scores, strict=True)}
    found = {seat: sum(shares[each] for each in side) for side in sides for seat in side}
    return [0.0 if seat in state.departed else found.get(seat, 0.0) for seat in range(seats)]


def other_outcomes(
    evaluator: Evaluator,
    before: Any,
    seat: Seat,
    move: Move,
    effects: Sequence[Effect[Any]],
    count: int,
) -> list[Any]:
    """Plays a move again `count` times, with other dice and draws. Returns none if it has neither.

    `effects` are those that it really had.
    """
    game, varies = evaluator.game, False
    states: list[Any] = []
    if not game.foresight:
        return []
    chance = BotChance(f"luck {game.turn(before)} {seat}")
    while len(states) < count and (varies or len(states) < _REPEATS):
        table = Table(game.foresight.reshuffled(before, chance), chance)
        game.decide(table, seat, move)
        states.append(table.state)
        varies = varies or table.effects != list(effects)
    return states if varies else []
