"""Reads players' ratings."""

from typing import Annotated, TypedDict

import orjson

from events.fields import Count
from events.store import Store

# The rating of a player who has none in a game.
START = 1500


class Rating(TypedDict):
    """How strong a player is at one game."""

    rating: Annotated[int, "Everyone starts from 1500."]
    deviation: Annotated[Count, "How uncertain the rating is."]
    matches: Annotated[Count, "How many matches it rests on."]
    provisional: Annotated[bool, "Whether it is still too uncertain for a leaderboard."]


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, player: str) -> dict[str, Rating]:
        """Returns a player's ratings by game. A game in which they have none is left out."""
        stored = self._store.redis.hgetall(f"proj:ratings:{{0}}:{player}")
        return {game.decode(): orjson.loads(rating) for game, rating in stored.items()}
