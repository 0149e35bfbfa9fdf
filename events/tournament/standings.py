"""The table: points, and then the tie-breaks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from events.fields import Count, PlayerRef, Positive
from events.tournament.pairing import DRAW, WIN, Outcome, Pairing
from events.tournament.terms import TournamentFormat

# What ranks the entrants, in order. Each is a field of `TournamentStanding`.
RANKED_BY: dict[TournamentFormat, tuple[str, ...]] = {
    "swiss": ("points", "buchholz", "sonneborn_berger", "wins"),
    "round-robin": ("points", "head_to_head", "sonneborn_berger", "wins"),
}


@dataclass(frozen=True, kw_only=True)
class TournamentStanding:
    """An entrant's line in a tournament's table."""

    player: PlayerRef
    rank: Annotated[Positive, "Shared by those who are level on points and every tie-break."]
    points: Annotated[Count, "2 for a win, a bye or a walkover, and 1 for a draw."]
    wins: Annotated[Count, "Matches won by play or by a ruling: no byes or walkovers."]
    draws: Count
    losses: Annotated[Count, "Matches lost, walkovers given and no-shows."]
    byes: Count
    walkovers: Annotated[Count, "Walkovers received."]
    buchholz: Annotated[Count, "The sum of the opponents' points."]
    sonneborn_berger: Annotated[Count, "Each opponent's points, times those taken from them."]
    head_to_head: Annotated[Count, "The points taken from entrants who have the same points."]


class _Score(NamedTuple):
    outcome: Outcome
    points: int
    opponent: str | None


def ranked(
    format_: TournamentFormat, entrants: Sequence[str], pairings: Iterable[Pairing]
) -> list[TournamentStanding]:
    """Returns the standings from best to worst. Those who share a rank keep the order given."""
    scores: dict[str, list[_Score]] = defaultdict(list)
    for pairing in pairings:
        if pairing.outcome:
            for player, points in zip(pairing.players, pairing.points, strict=True):
                opponent = next((each for each in pairing.players if each != player), None)
                scores[player].append(_Score(pairing.outcome, points, opponent))
    totals = {player: sum(score.points for score in scores[player]) for player in entrants}

    def merit(line: TournamentStanding) -> tuple[int, ...]:
        return tuple(getattr(line, name) for name in RANKED_BY[format_])

    lines = sorted((_line(p, scores[p], totals) for p in entrants), key=merit, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [replace(line, rank=ranks.setdefault(merit(line), n)) for n, line in enumerate(lines, 1)]


def _line(player: str, scores: list[_Score], totals: dict[str, int]) -> TournamentStanding:
    kinds = [(score.outcome, score.points) for score in scores]
    against = [(score.points, totals[score.opponent]) for score in scores if score.opponent]
    return TournamentStanding(
        player=player,
        rank=1,
        points=totals[player],
        wins=kinds.count(("win", WIN)),
        draws=kinds.count(("draw", DRAW)),
        losses=sum(kind in (("win", 0), ("walkover", 0), ("no-show", 0)) for kind in kinds),
        byes=kinds.count(("bye", WIN)),
        walkovers=kinds.count(("walkover", WIN)),
        buchholz=sum(theirs for _, theirs in against),
        sonneborn_berger=sum(taken * theirs for taken, theirs in against),
        head_to_head=sum(taken for taken, theirs in against if theirs == totals[player]),
    )
