"""The games, with their options, rules and cards."""

from dataclasses import fields as dataclass_fields
from typing import get_args, get_type_hints

from flask import Response
from marshmallow import fields

from events.problem import Problem
from games import registry
from games.game import AnyGame
from games.shapes import Json, StrictSchema, load_options, plain
from service.http.blueprint import Blueprint
from service.http.context import listing, reply, tagged
from service.routes.requests import PageQuery, about, cursor, from_

routes = Blueprint("games", __name__, url_prefix="/v1/games", description="Rules and cards.")


class GameQuery(PageQuery):
    cursor = cursor("[0-9]{1,4}")


class VersionQuery(StrictSchema):
    rules_version = fields.Integer(
        load_default=None, validate=from_(1), metadata=about("The newest, if left out.")
    )


@routes.route("")
@tagged
@routes.arguments(GameQuery, location="query")
@routes.response(200, "GameList")
def list_games(query: Json) -> Response:
    """List the games"""
    games, first = registry.newest(), int(query["cursor"] or 0)
    end = first + query["limit"]
    page = [_outline(game) for game in games[first:end]]
    return listing(page, str(end) if end < len(games) else None)


@routes.route("/<game>")
@tagged
@routes.arguments(VersionQuery, location="query")
@routes.response(200, "Game")
def get_game(query: Json, game: str) -> Response:
    """Read a game's rules and cards

    Effects and refusals cite a rule's `id`. Views and moves name a card by its `key`.
    """
    try:
        found = registry.find(game, query["rules_version"])
    except registry.UnknownGame as error:
        raise Problem("not-found", str(error)) from error
    printed = {"rules": list(found.rules.values()), "cards": list(found.cards.values())}
    return reply({**_outline(found), **printed})


def _outline(game: AnyGame) -> Json:
    return {
        "id": game.key,
        "title": game.title,
        "summary": game.summary,
        "credit": game.credit,
        "min_seats": game.seat_counts[0],
        "max_seats": game.seat_counts[-1],
        "versions": registry.versions(game.key),
        "rules_version": game.version,
        "cards_hash": game.cards_hash,
        "options": _options(game),
    }


def _options(game: AnyGame) -> list[Json]:
    """Enough to draw a form for a game that the client does not know."""
    defaults, hints = plain(load_options(game, {})), get_type_hints(game.options_type)
    return [
        {
            "name": option.name,
            "description": option.metadata["metadata"]["description"],
            "default": defaults[option.name],
            "values": get_args(hints[option.name]) or (False, True),
        }
        for option in dataclass_fields(game.options_type)
    ]
