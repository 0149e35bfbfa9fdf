"""Players."""

from dataclasses import dataclass
from typing import Annotated

from flask import Response
from marshmallow import fields

from events.fields import Player
from events.problem import Problem
from games.shapes import Json, StrictSchema
from projections import records
from projections.ratings.model import Rating
from service.accounts import names
from service.accounts.names import LONGEST_NAME
from service.accounts.players import GONE, Account, NewPlayerReply
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import address, parts, reply
from service.pages import Page
from service.routes.requests import PageQuery, about

routes = Blueprint("players", __name__, url_prefix="/v1/players", description="Accounts.")


MOST_SUGGESTED = 8


class FromDevice(StrictSchema):
    device = fields.String(
        metadata=about(
            "A name for the new token, such as `Firefox on Android`.",
            minLength=1,
            maxLength=LONGEST_NAME,
        )
    )


def device_in(body: Json) -> str:
    """Returns the name asked for the token, or none. Raises `invalid`."""
    return names.checked(body["device"], field="device") if "device" in body else ""


class NewPlayer(FromDevice):
    name = fields.String(
        required=True,
        metadata=about(
            "In any script. It must not look like another, or like a reserved one such as `Bot 1`.",
            minLength=1,
            maxLength=LONGEST_NAME,
            example="Ada",
        ),
    )


@dataclass
class Profile:
    """A player, with their record."""

    id: str
    name: Annotated[str, "Chosen by the player: show it as text, never as markup."]
    arbiter: Annotated[bool, "Whether it may judge disputes."]
    bot: Annotated[bool, "Whether its owner says that a program plays it."]
    record: records.Records
    ratings: Annotated[dict[str, Rating], "By game. A game in which it has no rating is left out."]


@dataclass
class PlayerList(Page[Profile]):
    """Players."""


class NameQuery(PageQuery):
    name = fields.String(required=True, metadata=about("The whole name, in any case."))


@dataclass
class SuggestionList(Page[Player]):
    """Players, in the order of the words that fit."""


class SuggestionQuery(StrictSchema):
    name = fields.String(
        required=True, metadata=about("The start of a name, or of any word in one, in any case.")
    )


@routes.route("", methods=["POST"])
@routes.arguments(NewPlayer)
@routes.response(201, NewPlayerReply, headers=LOCATION)
@refuses("name-taken", "forbidden")
def create_player(body: Json) -> Response:
    """Sign up

    The token is shown this once. Only its hash is stored.
    """
    if parts().settings.sign_up == "closed":
        raise Problem("forbidden", "Sign-up is closed here. Ask the operator for a token.")
    parts().limits.count_sign_up(address())
    player = parts().accounts.register(body["name"], device=device_in(body))
    return reply(player, 201, f"/v1/players/{player['id']}")


@routes.route("")
@routes.arguments(NameQuery, location="query")
@routes.response(200, PlayerList)
def find_player(query: Json) -> Response:
    """Find a player by name

    A list of one player, or of none.
    """
    player = parts().accounts.named(query["name"])
    return reply(PlayerList([profile(player)] if player else []))


@routes.route("/suggestions")
@routes.arguments(SuggestionQuery, location="query")
@routes.response(200, SuggestionList)
def suggest_players(query: Json) -> Response:
    """Complete a player's name

    Up to 8 players, for a search field. There is no second page: send more of the name.
    """
    return reply(SuggestionList(parts().accounts.suggested(query["name"], MOST_SUGGESTED)))


@routes.route("/<player_id>")
@routes.response(200, Profile)
def get_player(player_id: str) -> Response:
    """Read a player's name, record and ratings"""
    return reply(profile(player_id))


def profile(player: str) -> Profile:
    account, record = existing_account(player), records.of(parts().projections, player)
    ratings = parts().ratings.of(player)
    return Profile(player, account.name, account.arbiter, account.bot, record, ratings)


def existing_account(player: str) -> Account:
    """Returns a player's account. Raises `not-found` if there is none, or it has been deleted."""
    account = parts().accounts.account(player)
    if account.status in GONE:
        raise Problem("not-found", "There is no such player. /v1/players?name= finds one by name.")
    return account
