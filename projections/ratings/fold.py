"""Ratings as a fold over the ledger's entries. The service and `hustings ratings` both use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, NamedTuple

from events.fields import Count, MatchId, Timestamp
from events.match.event_types.results import ABANDONED, VOID
from events.proof.ledger_entry import LedgerEntry
from projections.ratings import model
from projections.ratings.model import NO_CHANGE, UNRATED, Rating, Skill

# One player's skills, by game.
Skills = dict[str, Skill]


class RatingChange(Rating):
    """A rating as it stood after one match, or after a ruling on one."""

    index: Annotated[Count, "The ledger's entry that brought it about."]
    match: MatchId
    at: Annotated[Timestamp, "When the match ended, or the ruling was made."]
    change: Annotated[int, "This `rating` less the one before it."]
    amended: Annotated[bool, "Whether it replaces the change that the match made earlier."]


class Counted(NamedTuple):
    """How a match stands in the ratings. Both lists are in seat order."""

    # The skills with which its players came to it. An amended result is rated from these too.
    before: Sequence[Skill]
    changes: Sequence[Skill]


class Step(NamedTuple):
    """What one entry has done."""

    counted: Counted
    by_player: dict[str, RatingChange]


class Fold:
    """Takes entries in the ledger's order.

    To go on from the middle of a ledger, it needs the `skills` of the players to come, and `recall`
    for how an entry's match was counted before that point.
    """

    def __init__(
        self,
        skills: Mapping[str, Skills] | None = None,
        recall: Callable[[LedgerEntry], Counted | None] = lambda _: None,
    ) -> None:
        self.skills = {player: dict(by_game) for player, by_game in (skills or {}).items()}
        self._recall = recall
        self._counted: dict[str, Counted] = {}

    def add(self, entry: LedgerEntry) -> Step | None:
        """Takes the next entry. Returns None if it changes nothing."""
        if not (players := rated_players(entry)):
            return None
        game, earlier = entry["game"], self._earlier(entry)
        now = [self.skills.get(player, {}).get(game, UNRATED) for player in players]
        nothing = [NO_CHANGE] * len(players)
        before, old = earlier or Counted(now, nothing)
        new = _changes(entry, before) if _counts(entry) else nothing
        if new == list(old):
            return None
        step = Step(Counted(before, new), {})
        self._counted[entry["match"]] = step.counted
        for player, skill, taken_back, applied in zip(players, now, old, new, strict=True):
            after = skill.minus(taken_back).plus(applied)
            self.skills.setdefault(player, {})[game] = after
            step.by_player[player] = {
                "index": entry["index"],
                "match": entry["match"],
                "at": entry["at"],
                **after.shown(),
                "change": after.shown()["rating"] - skill.shown()["rating"],
                "amended": earlier is not None,
            }
        return step

    def _earlier(self, entry: LedgerEntry) -> Counted | None:
        # No entry comes before that of the event which ended the match.
        if entry["seq"] == entry["finished_seq"]:
            return None
        return self._counted.get(entry["match"]) or self._recall(entry)


def ratings_in(entries: Iterable[LedgerEntry]) -> dict[str, dict[str, Rating]]:
    """Returns the ratings that a whole ledger gives, by player. Whoever has none is left out."""
    fold = Fold()
    for entry in entries:
        fold.add(entry)
    return {player: found for player, skills in fold.skills.items() if (found := shown(skills))}


def shown(skills: Skills) -> dict[str, Rating]:
    """Returns a player's ratings by game, without a game in which no match counts."""
    return {game: skill.shown() for game, skill in sorted(skills.items()) if skill.matches}


def rated_players(entry: LedgerEntry) -> list[str]:
    """Returns the players of a finished, rated match in seat order, and none for any other."""
    if not (entry.get("rated") and entry["result"]):
        return []
    players = [seat["player"] for seat in entry["seats"] if "player" in seat]
    return players if len(players) == len(entry["seats"]) else []


def _counts(entry: LedgerEntry) -> bool:
    decided = entry["result"] is not None and entry["result"]["reason"] not in (VOID, ABANDONED)
    return decided and entry["person_moved"] and not entry["practice"]


def _changes(entry: LedgerEntry, before: Sequence[Skill]) -> list[Skill]:
    """Rates each seat as if its team had that seat's rank, and every other team its best rank.

    Partners share a rank unless one has left, and so a leaver gains nothing from a partner's win.
    """
    assert entry["result"]
    teams, rank = entry["teams"], {p["seat"]: p["rank"] for p in entry["result"]["standings"]}
    skills = [[before[seat] for seat in team] for team in teams]
    best = [min(rank[seat] for seat in team) for team in teams]

    @cache
    def rated(*ranks: int) -> list[list[Skill]]:
        return model.changes(skills, ranks)

    by_seat = {
        seat: rated(*best[:number], rank[seat], *best[number + 1 :])[number][place]
        for number, team in enumerate(teams)
        for place, seat in enumerate(team)
    }
    return [by_seat[seat] for seat in range(len(before))]
