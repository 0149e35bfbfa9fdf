"""Each seat's public score over a match."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from events.event import Event
from events.fields import Seq
from events.match import Match


@dataclass
class ScorePoint:
    """The deal, or an event that changed a score."""

    seq: Seq
    scores: Annotated[list[int], "In seat order."]


@dataclass
class Scores:
    """Scores over a match."""

    points: list[ScorePoint]


def over_time(events: Iterator[Event]) -> Scores:
    """Returns a point for the deal, and for each event that changed a score."""
    match, points = Match.replayed([next(events)]), list[ScorePoint]()
    for event in events:
        match.apply(event)
        if match.state is not None:
            places = sorted(match.game.standings(match.state).standings, key=lambda p: p.seat)
            scores = [place.score for place in places]
            if not points or points[-1].scores != scores:
                points.append(ScorePoint(match.seq, scores))
    return Scores(points)
