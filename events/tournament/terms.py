"""What a tournament is created with. It is the data of `tournament.created`, and never changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from events.match.terms import DAY_SECONDS, Conditions

TournamentFormat = Literal["round-robin", "swiss"]

# These bounds are not settings, as a log must verify wherever it is taken.
MOST_ENTRANTS: dict[TournamentFormat, int] = {"round-robin": 64, "swiss": 512}
MOST_ROUNDS: dict[TournamentFormat, int] = {"round-robin": 126, "swiss": 30}
LONGEST_WAIT_MS = 365 * DAY_SECONDS * 1000


@dataclass(frozen=True, kw_only=True)
class TournamentTerms(Conditions):
    name: str
    director: str
    format: TournamentFormat
    # None leaves it to the number of entrants.
    rounds: int | None
    starts_at: str | None
    # None if anyone may enter.
    invited: Sequence[str] | None
    join_seconds: int
