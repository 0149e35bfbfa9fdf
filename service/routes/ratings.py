"""Leaderboards, and a player's rating history."""

from dataclasses import dataclass
from typing import Annotated

from flask import Response
from marshmallow import fields, validate

from events.fields import Player, Positive
from games.shapes import Json
from projections.ratings.fold import RatingChange
from projections.ratings.model import Rating
from service.http.blueprint import Blueprint
from service.http.context import parts, reply
from service.pages import Page
from service.routes.games import existing_game
from service.routes.players import existing_account
from service.routes.requests import PageQuery, about, cursor

routes = Blueprint("ratings", __name__, url_prefix="/v1", description="How strong players are.")

# Accounts are read as the leaderboard is, so a change to one shows at once. One request reads this
# many at a time, and at most this many times.
_AT_ONCE, _MOST_READS = 250, 20


class Leader(Rating):
    """A player on a leaderboard."""

    rank: Annotated[Positive, "From 1, among those shown."]
    player: Player


@dataclass
class Leaderboard(Page[Leader]):
    """Players by rating, best first. A page may be short, or empty, and not be the last."""


@dataclass
class RatingHistory(Page[RatingChange]):
    """Every change to one rating, in the ledger's order."""


class LeaderboardQuery(PageQuery):
    cursor = cursor("[0-9]{1,9}-[0-9]{10}-[0-9a-f]{20}")
    bot = fields.Boolean(
        load_default=False, metadata=about("The accounts that programs play, and not people's.")
    )


class RatingHistoryQuery(PageQuery):
    cursor = cursor("[0-9]{1,12}")
    order = fields.String(
        load_default="oldest",
        validate=validate.OneOf(["oldest", "newest"]),
        metadata=about("Which come first."),
    )


@routes.route("/games/<game>/leaderboard")
@routes.arguments(LeaderboardQuery, location="query")
@routes.response(200, Leaderboard)
def get_leaderboard(query: Json, game: str) -> Response:
    """List a game's best players

    It leaves out provisional ratings, and deleted or disabled accounts. People and programs are
    rated together, and listed apart.
    """
    existing_game(game)
    hustings, leaders = parts(), list[Leader]()
    ranked, _, after = (query["cursor"] or "0-").partition("-")
    rank = int(ranked)
    for _read in range(_MOST_READS):
        placed = hustings.ratings.best(game, after, _AT_ONCE)
        players = [each.player for each in placed]
        accounts, ratings = hustings.accounts.accounts(players), hustings.ratings.of_each(players)
        for place, player in placed:
            account, rating = accounts[player], ratings[player].get(game)
            shown = account.status == "active" and account.bot == query["bot"]
            # A ruling may have made it provisional again since its place was read.
            if shown and rating and not rating["provisional"]:
                if len(leaders) == query["limit"]:
                    return reply(Leaderboard(leaders, f"{rank}-{after}"))
                rank += 1
                named: Player = {"id": player, "name": account.name}
                leaders.append({"rank": rank, "player": named, **rating})
            after = place
        if len(placed) < _AT_ONCE:
            return reply(Leaderboard(leaders))
        hustings.store.between_pages()
    return reply(Leaderboard(leaders, f"{rank}-{after}"))


@routes.route("/players/<player_id>/ratings/<game>")
@routes.arguments(RatingHistoryQuery, location="query")
@routes.response(200, RatingHistory)
def get_rating_history(query: Json, player_id: str, game: str) -> Response:
    """Read a player's rating history

    An item for each match that counted, and another whenever a ruling amends one. For a chart, plot
    `rating` against `at`.
    """
    existing_game(game)
    existing_account(player_id)
    limit, after = query["limit"], int(query["cursor"]) if query["cursor"] else None
    newest_first = query["order"] == "newest"
    found = parts().ratings.changes(player_id, game, after, limit + 1, newest_first=newest_first)
    following = str(found[limit - 1]["index"]) if len(found) > limit else None
    return reply(RatingHistory(found[:limit], following))
