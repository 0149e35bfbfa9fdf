"""A position at three seats or more, in numbers. It reads only what its seat knows.

At such a table every rival attacks the leader, so it matters who seems to lead, and what a seat
holds back for its last turns. A change here needs the network to be trained again: see
docs/training.md.
"""

from math import exp, log, tanh
from operator import mul

from games.campaign_secrets.features import (
    BENEFITS,
    KEPT_COUNT,
    PLANTED_COUNT,
    SCORE,
    VOTES,
    Features,
)
from games.campaign_secrets.state import State
from games.campaign_secrets.strategy import KEPT_SECRET, PLANTED_SECRET
from games.protocol import Seat

# The points that a good card brings.
USUAL_SWING = 2.5


class LargeTableFeatures(Features):
    _best_cards = 3

    def of(self, state: State, seat: Seat) -> list[float]:
        situation, count = self._situation(state, seat), len(state.players)
        sides, doubt = situation.sides, situation.doubt
        wait, survival = situation.wait, situation.survival
        others = [each for each in state.opponents(seat) if each not in state.departed]
        own, rivals = sides[seat], [sides[each] for each in others or state.opponents(seat)]
        field = _blend(rivals, doubt / 2)
        # The chance of each of its next turns, and what its best cards would add on them.
        lasts = [
            _chance_to_last(state, 1 + wait + count * turn) for turn in range(self._best_cards)
        ]
        reserve = sum(map(mul, lasts, situation.ready))
        scores = [each[SCORE] for each in rivals]
        lead, over_average = own[SCORE] - max(scores), own[SCORE] - sum(scores) / len(scores)
        # Rivals attack whoever seems to lead, so points that they cannot see are the safer ones.
        seeming_lead = _seeming_score(own, survival) - max(
            [_seeming_score(each, survival) for each in rivals]
        )
        standing = (over_average, max(0, lead), max(0, seeming_lead), tanh(seeming_lead / 3))
        at_once = _log_odds(own[VOTES] + own[BENEFITS], [r[VOTES] + r[BENEFITS] for r in rivals], 2)
        return [
            lead,
            _log_odds(own[SCORE], scores, doubt),
            _log_odds(own[SCORE] + reserve - USUAL_SWING * sum(lasts), scores, doubt / 2),
            over_average / doubt,
            (1 - lasts[0]) * at_once,
            (1 - lasts[0]) * tanh(at_once / 2),
            (1 - lasts[2]) * at_once,
            *standing,
            *[value * situation.soon for value in standing],
            *[value * situation.later for value in standing],
            *situation.holdings(seat, field),
            *lasts,
            reserve,
            reserve * situation.later,
            reserve / count,
            *situation.race(state, seat, field),
            situation.early,
            situation.early / (1 + len(state.pile) / 10),
            1 / count,
            wait == 0,
            wait / count,
            state.version > 1,
        ]


def _seeming_score(side: list[float], survival: float) -> float:
    """A seat's likely score, to one who knows none of its secrets."""
    risk = 1 - survival
    if_kept, if_planted = (survival * b - risk * c for c, b in (KEPT_SECRET, PLANTED_SECRET))
    return side[VOTES] + side[KEPT_COUNT] * if_kept + side[PLANTED_COUNT] * if_planted


def _blend(rivals: list[list[float]], doubt: float) -> list[float]:
    """The rivals as one, each weighted by its chance to be the best of them."""
    if len(rivals) == 1:
        return rivals[0]
    weights = [exp(each[SCORE] / doubt) for each in rivals]
    total = sum(weights)
    return [sum(map(mul, weights, column)) / total for column in zip(*rivals, strict=True)]


def _log_odds(score: float, others: list[float], doubt: float) -> float:
    """Of finishing first, if a lead of `doubt` makes a seat e times likelier than another."""
    return -log(sum([exp((other - score) / doubt) for other in others]))


def _chance_to_last(state: State, draws: int) -> float:
    """The chance that Election Day is not among the next so many cards."""
    if not state.election_day_within:
        return 1
    pile = len(state.pile)
    return max(0, min(1, (pile - draws) / max(1, min(pile, state.election_day_within))))
