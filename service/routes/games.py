"""The games, with their options, rules and cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import fields as dataclass_fields
from typing import Annotated, get_args, get_type_hints

from flask import Response
from marshmallow import fields

from events.fields import Format, Positive, schema_name
from events.match.terms import CardsHash, RulesVersion
from events.problem import Problem
from games import registry
from games.edition import Rule
from games.game import AnyGame
from games.protocol import Card
from games.shapes import Json, StrictSchema, load_options, plain
from service.http.blueprint import Blueprint
from service.http.context import reply, tagged
from service.pages import Page
from service.routes.requests import PageQuery, about, cursor, from_

routes = Blueprint("games", __name__, url_prefix="/v1/games", description="Rules and cards.")


@dataclass
class Option:
    """One of a game's options, described so that a client can draw a form for it."""

    name: str
    description: str
    default: bool | int
    values: Annotated[Sequence[bool | int], "Every value that it takes."]


@dataclass
class GameOutline:
    """A game, without its rules and cards."""

    id: Annotated[str, "The game's key, as in a match's `game`."]
    title: str
    summary: str
    credit: Annotated[str, "Who designed it."]
    min_seats: Positive
    max_seats: Positive
    versions: Annotated[Sequence[Positive], "Every `rules_version`, oldest first."]
    rules_version: RulesVersion
    cards_hash: CardsHash
    options: list[Option]


@schema_name("{game}Game")
@dataclass
class Game(GameOutline):
    """One version of a game, with its rules and cards."""

    rules: list[Rule]
    cards: list[Annotated[Card, Format(schema="{game}Card")]]


@dataclass
class GameList(Page[GameOutline]):
    """The newest version of each game."""


class GameQuery(PageQuery):
    cursor = cursor("[0-9]{1,4}")


class VersionQuery(StrictSchema):
    rules_version = fields.Integer(
        load_default=None, validate=from_(1), metadata=about("The newest, if left out.")
    )


@routes.route("")
@tagged
@routes.arguments(GameQuery, location="query")
@routes.response(200, GameList)
def list_games(query: Json) -> Response:
    """List the games"""
    games, first = registry.newest(), int(query["cursor"] or 0)
    end = first + query["limit"]
    page = [_outline(game) for game in games[first:end]]
    return reply(GameList(page, str(end) if end < len(games) else None))


@routes.route("/<game>")
@tagged
@routes.arguments(VersionQuery, location="query")
@routes.response(200, Game)
def get_game(query: Json, game: str) -> Response:
    """Read a game's rules and cards

    Effects and refusals cite a rule's `id`. Views and moves name a card by its `key`.
    """
    found = existing_game(game, query["rules_version"])
    rules, cards = list(found.rules.values()), list(found.cards.values())
    return reply(Game(**vars(_outline(found)), rules=rules, cards=cards))


def existing_game(key: str, rules_version: int | None = None) -> AnyGame:
    """Returns the game that a path names. Raises `not-found`."""
    try:
        return registry.find(key, rules_version)
    except registry.UnknownGame as error:
        raise Problem("not-found", str(error)) from error


def _outline(game: AnyGame) -> GameOutline:
    return GameOutline(
        id=game.key,
        title=game.title,
        summary=game.summary,
        credit=game.credit,
        min_seats=game.seat_counts[0],
        max_seats=game.seat_counts[-1],
        versions=registry.versions(game.key),
        rules_version=game.version,
        cards_hash=game.cards_hash,
        options=_options(game),
    )


def _options(game: AnyGame) -> list[Option]:
    """Returns enough to draw a form for a game that the client does not know."""
    defaults, hints = plain(load_options(game, {})), get_type_hints(game.options_type)
    return [
        Option(
            name=option.name,
            description=option.metadata["metadata"]["description"],
            default=defaults[option.name],
            values=get_args(hints[option.name]) or (False, True),
        )
        for option in dataclass_fields(game.options_type)
    ]
