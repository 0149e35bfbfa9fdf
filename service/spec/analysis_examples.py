"""The examples of an analysis. Its figures are made up, so that training leaves the spec alone."""

from games.shapes import Json
from service.routes.analysis import Analysis, PendingAnalysis
from workers.bots.analysis_types import BetterMove, Position


def gather(choices: list[Json]) -> Json:
    """`choices` are those of the first decision of a match with two seats."""
    best, played = choices[0], choices[-1]
    better = BetterMove(move=best["move"], label=best["label"], played=played["label"], cost=0.08)
    positions = [
        Position(seq=3, seat=None, chances=[0.52, 0.48], luck=[0.0, 0.0]),
        Position(seq=4, seat=0, chances=[0.45, 0.55], luck=[0.01, -0.01], better=better),
    ]
    return {"Analysis": Analysis(positions), "PendingAnalysis": PendingAnalysis()}
