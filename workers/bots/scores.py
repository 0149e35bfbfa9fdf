"""Statistics of an arena run."""

import math
from collections.abc import Sequence
from statistics import fmean

from games.shapes import Json
from workers.bots.arena import MatchOutcome

_Z_95 = 1.96


def scores(levels: Sequence[str], outcomes: Sequence[MatchOutcome]) -> Json:
    """Returns each level's wins and share. In a share, a draw among N seats is 1/N of a win."""
    places, matches = range(len(levels)), len(outcomes)
    wins = [sum(one.entrants.index(each) in one.winners for one in outcomes) for each in places]
    draws = sum(not outcome.winners for outcome in outcomes)
    shares = [(won + draws / len(levels)) / matches for won in wins]
    lengths = [outcome.moves for outcome in outcomes]
    return {
        "levels": list(levels),
        "matches": matches,
        "wins": wins,
        "draws": draws,
        "shares": [round(share, 4) for share in shares],
        "intervals": [interval(share, matches) for share in shares],
        "wins_by_seat": [sum(seat in outcome.winners for outcome in outcomes) for seat in places],
        "moves": {"mean": round(fmean(lengths), 1), "fewest": min(lengths), "most": max(lengths)},
    }


def interval(share: float, matches: int) -> list[float]:
    """Returns the 95% Wilson interval, treating matches as independent though they share deals."""
    correction = _Z_95**2 / matches
    middle = (share + correction / 2) / (1 + correction)
    margin = _Z_95 * math.sqrt((share * (1 - share) + correction / 4) / matches) / (1 + correction)
    return [round(max(0.0, middle - margin), 4), round(min(1.0, middle + margin), 4)]
