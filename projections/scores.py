"""Each seat's public score over a match."""

from collections.abc import Iterator

from events.event import Event
from events.match import Match
from games.shapes import Json


def over_time(events: Iterator[Event]) -> list[Json]:
    """A point for the deal, and for each event that changed a score."""
    match, points = Match.replayed([next(events)]), list[Json]()
    for event in events:
        match.apply(event)
        if match.state is not None:
            places = sorted(match.game.standings(match.state).standings, key=lambda p: p.seat)
            scores = [place.score for place in places]
            if not points or points[-1]["scores"] != scores:
                points.append({"seq": match.seq, "scores": scores})
    return points
