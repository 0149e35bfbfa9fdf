"""The examples of an analysis. Its figures are made up, so that training leaves the spec alone."""

from games.game import AnyGame
from games.shapes import Json, plain
from service.routes.analysis import Analysis, PendingAnalysis
from service.spec.examples.staging import (
    PLAYER_ID,
    PRESENTER,
    started,
    until_asked,
)
from workers.bots.analysis_types import BetterMove, Position


def gather(game: AnyGame) -> Json:
    until_asked(pending := started(game))
    choices = plain(PRESENTER.own_view(pending.match, PLAYER_ID))["decision"]["choices"]
    best, played = choices[0], choices[-1]
    better = BetterMove(move=best["move"], label=best["label"], played=played["label"], cost=0.08)
    positions = [
        Position(seq=3, seat=None, chances=[0.52, 0.48], luck=[0.0, 0.0]),
        Position(seq=4, seat=0, chances=[0.45, 0.55], luck=[0.01, -0.01], better=better),
    ]
    return {"Analysis": Analysis(positions), "PendingAnalysis": PendingAnalysis()}
