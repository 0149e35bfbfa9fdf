"""Examples of ratings: a player who has beaten one newcomer after another."""

from events.times import stamp
from games import registry
from games.shapes import Json
from projections.ratings import model
from projections.ratings.model import ESTABLISHED_AFTER, START, UNRATED, Rating
from service.pages import Page
from service.spec.examples import staging


def of_a_player() -> dict[str, Rating]:
    return {registry.newest()[0].key: _after(ESTABLISHED_AFTER)}


def gather() -> Json:
    player, at = {"id": staging.PLAYER_ID, "name": staging.NAME}, stamp(staging.START)
    first = {"index": 0, "match": staging.MATCH_ID, "at": at, **_after(1)}
    return {
        "Leaderboard": Page([{"rank": 1, "player": player, **_after(ESTABLISHED_AFTER)}]),
        "RatingHistory": Page([first | {"change": _after(1)["rating"] - START, "amended": False}]),
    }


def _after(wins: int) -> Rating:
    skill = UNRATED
    for _ in range(wins):
        [[change], _loser] = model.changes([[skill], [UNRATED]], [1, 2])
        skill = skill.plus(change)
    return skill.shown()
