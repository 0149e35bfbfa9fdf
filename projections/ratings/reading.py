"""Reads ratings: a player's, their history, and a game's from the best down."""

from typing import NamedTuple

import orjson

from events.store import Store
from projections.ratings import history
from projections.ratings.fold import RatingChange, shown
from projections.ratings.model import START, Rating
from projections.ratings.store import RatingStore

__all__ = ["Placed", "Rating", "Ratings"]


class Placed(NamedTuple):
    """A player whose rating is not provisional."""

    # Text that sorts as the leaderboard does.
    place: str
    player: str


class Ratings:
    def __init__(self, store: Store) -> None:
        self._stored = RatingStore(store)

    def of(self, player: str) -> dict[str, Rating]:
        """Returns a player's ratings by game. A game in which they have none is left out."""
        return self.of_each([player])[player]

    def points(self, game: str, player: str) -> int:
        """Returns a player's rating in one game, or the rating from which everyone starts."""
        rating = self.of(player).get(game)
        return rating["rating"] if rating else START

    def of_each(self, players: list[str]) -> dict[str, dict[str, Rating]]:
        """Returns the ratings of many players, by id, in one round trip."""
        return {player: shown(skills) for player, skills in self._stored.skills(players).items()}

    def best(self, game: str, after: str, limit: int) -> list[Placed]:
        """Returns those after a place, or after "" the first. Their accounts may be closed."""
        places = self._stored.places(game, after, limit)
        return [Placed(place, place.partition("-")[2]) for place in places]

    def changes(
        self, player: str, game: str, after: int | None, limit: int, *, newest_first: bool
    ) -> list[RatingChange]:
        """Returns the changes that follow the one with the index `after`. Raises ArchiveError."""
        indexes = range(history.END)
        if after is not None:
            indexes = indexes[:after] if newest_first else indexes[after + 1 :]
        name = history.of_player(player, game)
        items = self._stored.history.read(name, indexes, limit, newest_first=newest_first)
        return [orjson.loads(item.body) for item in items]
