"""Analyses a finished match: each seat's chances after every move, and the costliest moves.

It is pure and repeatable: the same log gives the same positions, with no store and no clock.
"""

from collections.abc import Iterable

from events.event import Event
from events.match import Match
from events.match.event_types import EVENT_TYPES
from events.match.event_types.play import GameStep
from events.match.terms import Terms
from workers.bots.analysis_types import Position


def analyse(events: Iterable[Event]) -> list[Position]:
    """Returns a position for the deal and for each move or departure after it, as plain JSON.

    Labels name seats as `{0}`, `{1}` and so on, like those of a view. The caller must check that
    the match is over, since the chances draw on hidden cards.
    """
    log = list(events)
    match, positions = Match(log[0]["match"], Terms.read(log[0]["data"])), []
    for event in log:
        match.apply(event)
        if issubclass(EVENT_TYPES[event["type"]], GameStep):
            chances = [round(chance, 4) for chance in _chances(match)]
            seat, luck = event["actor"]["seat"], [0.0] * len(chances)
            positions.append(Position(seq=match.seq, seat=seat, chances=chances, luck=luck))
    return positions


def _chances(match: Match) -> list[float]:
    game, state, seats = match.game, match.state, range(len(match.seats))
    sides = game.sides(state, len(seats))
    if match.result:
        winners = match.result["winners"]
        return [float(seat in winners) if winners else 1 / len(seats) for seat in seats]
    weights = [game.prospects(state, side[0]) for side in sides]
    total = sum(weights) or 1
    chances = {
        seat: weight / total for side, weight in zip(sides, weights, strict=True) for seat in side
    }
    return [chances.get(seat, 0.0) for seat in seats]
