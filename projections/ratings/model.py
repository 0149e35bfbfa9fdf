"""The rating model: openskill's Plackett-Luce, with the parameters that docs/ratings.md fixes.

A skill is kept in whole thousandths of a point. So a change is taken back exactly, and the last
bits of a float, which differ between maths libraries, are not carried from match to match.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypedDict

from events.fields import Count

# In points. Changing any of these changes every rating that anyone has computed.
START = 1500
START_DEVIATION = 250
BETA = 125
TAU = 2.5
KAPPA = 0.0001
# Play alone never brings a deviation this low, but the sum of many amendments could.
LEAST_DEVIATION = 10
# A rating is provisional until it rests on this many matches.
ESTABLISHED_AFTER = 10

_PER_POINT = 1000


class Rating(TypedDict):
    """How strong a player is at one game."""

    rating: Annotated[int, f"Everyone starts from {START}."]
    deviation: Annotated[Count, f"How uncertain the rating is. It starts from {START_DEVIATION}."]
    matches: Annotated[Count, "How many matches it rests on."]
    provisional: Annotated[bool, f"Whether those are fewer than {ESTABLISHED_AFTER}."]


class Skill(NamedTuple):
    """What is known of a player at one game, or the difference that a match makes to that."""

    mu: int
    sigma: int
    matches: int

    def plus(self, other: "Skill") -> "Skill":
        return Skill(self.mu + other.mu, self.sigma + other.sigma, self.matches + other.matches)

    def minus(self, other: "Skill") -> "Skill":
        return Skill(self.mu - other.mu, self.sigma - other.sigma, self.matches - other.matches)

    def shown(self) -> Rating:
        return {
            "rating": _points(self.mu),
            "deviation": _points(_sigma(self)),
            "matches": self.matches,
            "provisional": self.matches < ESTABLISHED_AFTER,
        }


UNRATED = Skill(START * _PER_POINT, START_DEVIATION * _PER_POINT, 0)
NO_CHANGE = Skill(0, 0, 0)


def changes(teams: Sequence[Sequence[Skill]], ranks: Sequence[int]) -> list[list[Skill]]:
    """Returns the change that one match makes to each skill. A lower rank is better."""
    # It takes a tenth of a second to import, and most processes only read ratings.
    from openskill.models import PlackettLuce

    model = PlackettLuce(
        beta=BETA, tau=TAU, kappa=KAPPA, margin=0, limit_sigma=False, balance=False
    )
    before = [[model.rating(s.mu / _PER_POINT, _sigma(s) / _PER_POINT) for s in t] for t in teams]
    return [
        [
            Skill(
                round(new.mu * _PER_POINT) - old.mu, round(new.sigma * _PER_POINT) - _sigma(old), 1
            )
            for old, new in zip(team, rated, strict=True)
        ]
        for team, rated in zip(teams, model.rate(before, ranks=list(ranks)), strict=True)
    ]


def _sigma(skill: Skill) -> int:
    return max(skill.sigma, LEAST_DEVIATION * _PER_POINT)


def _points(thousandths: int) -> int:
    return (thousandths + _PER_POINT // 2) // _PER_POINT
