"""Rates moves and positions: by a game's networks, or by its `prospects` if it has none."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from games.chance import Chance
from games.foresight import Foresight
from games.game import AnyGame
from games.outcome import outcome
from games.protocol import Ask, Move, Seat, Table
from workers.bots.network import WEIGHTS, Networks, Weights, logistic

# The margin is learnt more exactly than the chance, and still tells moves apart in a decided match.
MARGIN_WEIGHT = 0.5


class Rating(NamedTuple):
    """What a seat can expect: its chance of winning, and its final margin."""

    chance: float
    margin: float = 0.0

    @property
    def worth(self) -> float:
        """What a bot makes as large as it can."""
        return self.chance + MARGIN_WEIGHT * self.margin


class Rated(NamedTuple):
    """A move with its rating, and the features of each unfinished position that it leads to."""

    move: Move
    rating: Rating
    features: Sequence[list[float]] = ()


def preference(rated: Rated) -> tuple[bool, float]:
    """Orders moves. One that wins at once comes before any hope of a wider margin."""
    return rated.rating.chance == 1, rated.rating.worth


class Choice(NamedTuple):
    """A quick move in a playout, how its seat then stands if that is known, and the work done."""

    move: Move
    rating: Rating | None
    simulated: int = 1


class Evaluator:
    """For any game. It leaves decisions to the heuristic, and rates positions by `prospects`."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def candidates(self, state: Any, ask: Ask) -> Sequence[Move]:
        """Returns the moves worth comparing, or none to leave the decision to the heuristic."""
        return self.game.choices(state, ask).moves

    def rate(self, state: Any, seat: Seat, moves: Sequence[Move], chance: Chance) -> list[Rated]:
        """Rates each move by looking one move ahead. Leaves out those that cannot be rated so."""
        rated = []
        for move in moves:
            table = Table(state.copy(), chance)
            self.game.decide(table, seat, move)
            rating = self.ending(table.state, seat)
            rated.append(Rated(move, rating or Rating(self.game.prospects(table.state, seat))))
        return rated

    def ranked(self, state: Any, ask: Ask, moves: Sequence[Move], chance: Chance) -> list[Rated]:
        """Returns the moves that can be rated, the best first.

        `prospects` is rougher than the heuristic, so it only puts the other moves in order.
        """
        usual = self.game.heuristic(state, ask, chance)
        others = self.rate(state, ask.seat, [move for move in moves if move != usual], chance)
        others.sort(key=preference, reverse=True)
        return [Rated(usual, Rating(0.51)), *(Rated(each.move, Rating(0.5)) for each in others)]

    def choose(self, state: Any, ask: Ask, chance: Chance) -> Choice:
        move = self.game.heuristic(state, ask, chance)
        return Choice(move, Rating(self.game.prospects(state, ask.seat)))

    def ending(self, state: Any, seat: Seat) -> Rating | None:
        """Returns how the match has ended for the seat, or None while it is still playing."""
        if state.is_out(seat):
            return Rating(0)
        return None if self.game.asks(state) else Rating(self._share(state, seat))

    def scores(self, state: Any, seats: Sequence[Seat]) -> list[float]:
        """Returns a positive number for each of these seats, in proportion to its chance."""
        return [self.game.prospects(state, seat) + 1e-9 for seat in seats]

    def _share(self, state: Any, seat: Seat) -> float:
        """Returns 1 for a win and 0 for a loss. A draw is shared."""
        seats = seat_count(self.game, state)
        result = outcome(self.game, state, seats)
        if result and result.winners:
            return float(seat in result.winners)
        return 1 / (len(self.game.sides(state, seats)) or seats)


class NetworkEvaluator(Evaluator):
    """For a game with trained networks. It reads only what the seat in question may know."""

    def __init__(self, game: AnyGame, networks: Networks, large: bool = False) -> None:
        super().__init__(game)
        self.foresight = foresight_of(game, large)
        self._networks = networks

    def candidates(self, state: Any, ask: Ask) -> Sequence[Move]:
        return self.foresight.candidates(state, ask)

    def rate(self, state: Any, seat: Seat, moves: Sequence[Move], chance: Chance) -> list[Rated]:
        foreseen, rows = [], []
        for move in moves:
            endings, features = [], []
            for after in self.foresight.outcomes(state, seat, move):
                if ending := self.ending(after, seat):
                    endings.append(ending)
                else:
                    features.append(self.foresight.features(after, seat))
            if endings or features:
                foreseen.append((move, endings, features))
                rows += features
        ratings, rated = iter(self._ratings(rows)), []
        for move, endings, features in foreseen:
            each = endings + [next(ratings) for _ in features]
            mean = Rating(*np.mean(each, axis=0).tolist()) if len(each) > 1 else each[0]
            rated.append(Rated(move, mean, features))
        return rated

    def ranked(self, state: Any, ask: Ask, moves: Sequence[Move], chance: Chance) -> list[Rated]:
        rated = []
        for move, (win, margin), features in self.rate(state, ask.seat, moves, chance):
            margin -= self.foresight.reluctance(state, move)
            rated.append(Rated(move, Rating(win, margin), features))
        # A move that loses at once comes last, however poor the margin that the others promise.
        return sorted(rated, key=lambda r: (r.rating.chance > 0, preference(r)), reverse=True)

    def choose(self, state: Any, ask: Ask, chance: Chance) -> Choice:
        moves = self.candidates(state, ask)
        if ranked := self.ranked(state, ask, moves, chance):
            return Choice(ranked[0].move, ranked[0].rating, len(moves))
        return Choice(moves[0] if moves else self.game.heuristic(state, ask, chance), None)

    def ending(self, state: Any, seat: Seat) -> Rating | None:
        margin = self.foresight.margin(state, seat)
        if margin is None:
            return None
        return Rating(0 if self.game.asks(state) else self._share(state, seat), margin)

    def scores(self, state: Any, seats: Sequence[Seat]) -> list[float]:
        rows = [self.foresight.features(state, seat) for seat in seats]
        logs = self._networks.referee(np.array(rows, float))[:, 0]
        scores: list[float] = np.exp(logs - logs.max()).tolist()
        return scores

    def _ratings(self, rows: list[list[float]]) -> list[Rating]:
        if not rows:
            return []
        outputs = self._networks.player(np.array(rows, float))
        outputs[:, 0] = logistic(outputs[:, 0])
        return [Rating(*row) for row in outputs.tolist()]


def foresight_of(game: AnyGame, large: bool) -> Foresight[Any]:
    """Returns the foresight that the game's usual networks read, or else its large tables'."""
    foresight = game.large_table_foresight if large else game.foresight
    assert foresight
    return foresight


def seat_count(game: AnyGame, state: Any) -> int:
    return len(game.standings(state).standings)


@cache
def evaluator_of(game: AnyGame, seats: int) -> Evaluator:
    """Returns the game's best evaluator for so many seats. Its versions share their weights."""
    file = WEIGHTS / f"{game.key}.npz"
    if not game.foresight or not file.is_file():
        return Evaluator(game)
    weights = Weights.load(file)
    if seats > 2 and weights.large:
        return NetworkEvaluator(game, weights.large, large=True)
    return NetworkEvaluator(game, weights.usual)
