"""Analyses a finished match: each seat's chances after every move, and the costliest moves.

It is pure and repeatable: the same log gives the same positions, with no store and no clock.
"""

import math
from collections.abc import Iterable
from statistics import fmean

from events.event import Event
from events.match import Match
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import seat_of
from events.match.event_types.play import GameStep, MoveMade
from events.match.terms import Terms
from games.codec import decode
from games.protocol import Words
from games.shapes import plain
from workers.bots.analysis_types import BetterMove, Position
from workers.bots.chance import BotChance
from workers.bots.chances import chances, other_outcomes
from workers.bots.evaluator import evaluator_of
from workers.bots.mistakes import MARKED_GAMES, Mistake, confirmed, suspect

# The work is bounded by counts of positions, each counted once for each seat. In a longer match
# only some positions are rated, and the others keep the chances of the one before.
MOST_RATED = 12_000
MOST_FOR_LUCK = 20_000
# How often a move is played again to find its average outcome.
FEWEST_REPLAYS, MOST_REPLAYS = 4, 24


def analyse(events: Iterable[Event]) -> list[Position]:
    """Returns a position for the deal and for each move or departure after it, as plain JSON.

    Labels name seats as `{0}`, `{1}` and so on, like those of a view. The caller must check that
    the match is over, since the chances draw on hidden cards.
    """
    review = Review(list(events))
    for mistake in review.mistakes():
        review.positions[mistake.seq]["better"] = _described(review.match, mistake)
    return list(review.positions.values())


class Review:
    """Replays a log, rating its positions and noting its doubtful moves."""

    def __init__(self, log: list[Event]) -> None:
        self.match = Match(log[0]["match"], Terms.read(log[0]["data"]))
        self.positions: dict[int, Position] = {}
        self._seats = len(self.match.seats)
        self._evaluator = evaluator_of(self.match.game, self._seats)
        self._suspects: list[Mistake] = []
        self._chances: list[float] = []
        size = len(log) * self._seats
        self._replays = max(FEWEST_REPLAYS, min(MOST_REPLAYS, MOST_FOR_LUCK // size))
        stride = math.ceil(len(log) * max(4, self._seats) / MOST_RATED)
        for event in log:
            if issubclass(EVENT_TYPES[event["type"]], GameStep):
                self._step(event, rated=len(self.positions) % stride == 0)
            else:
                self.match.apply(event)

    def mistakes(self) -> list[Mistake]:
        return confirmed(self._evaluator, self._suspects, self._seats)

    def _step(self, event: Event, rated: bool) -> None:
        match, seats, average = self.match, self._seats, None
        if rated and event["type"] == MoveMade.type:
            average = self._consider(event, decode(MoveMade, event["data"], match.game))
        match.apply(event)
        if rated or match.over or event["type"] != MoveMade.type:
            self._chances = chances(self._evaluator, match.state, seats)
        now = self._chances
        self.positions[match.seq] = Position(
            seq=match.seq,
            seat=event["actor"]["seat"],
            chances=[round(chance, 4) for chance in now],
            luck=[round(a - b, 4) or 0.0 for a, b in zip(now, average or now, strict=True)],
        )

    def _consider(self, event: Event, made: MoveMade) -> list[float] | None:
        """Judges a move before it is applied. Returns its average chances, if it has luck in it."""
        evaluator, seat = self._evaluator, seat_of(event)
        game, state = self.match.game, self.match.state
        if made.decision is None or made.forfeited:
            return None
        if event["actor"]["by"] in ("player", "bot") and game.key in MARKED_GAMES:
            view, ask = game.view(state, seat), self.match.decisions[seat].ask
            if doubtful := suspect(evaluator, event["seq"], view, ask, made.move):
                self._suspects.append(doubtful)
        others = other_outcomes(evaluator, state, seat, made.move, made.effects, self._replays)
        each = [chances(evaluator, other, self._seats) for other in others]
        return [fmean(column) for column in zip(*each, strict=True)] or None


def _described(match: Match, mistake: Mistake) -> BetterMove:
    game, seat = match.game, mistake.ask.seat
    words = Words([f"{{{each}}}" for each in range(len(match.seats))], game.cards)
    state = game.imagine(mistake.view, BotChance(0))
    return BetterMove(
        move=plain(mistake.better),
        label=game.label(state, seat, mistake.better, words),
        played=game.label(state, seat, mistake.played, words),
        cost=round(mistake.cost, 4),
    )
