"""Adds each game's own rules to the requests, which routes check after the common fields."""

from games import registry
from games.game import AnyGame
from games.shapes import Json
from service.spec.json_schema import Schemas, any_of, name_of, pascal, ref, said, shape, tag, tagged


def refined(schemas: Schemas) -> Schemas:
    games = registry.newest()
    new = {game.key: name_of(game, "NewMatch") for game in games}
    move = schemas["MoveRequest"]["properties"]["move"]
    moves = any_of(move["description"], (name_of(game, "MoveRequest") for game in games))
    return {
        **schemas,
        **{new[game.key]: _new_match(schemas["NewMatch"], game) for game in games},
        **_seats(schemas["SeatRequest"]),
        "NewMatch": tagged("The terms of a new match.", "game", new),
        "MoveRequest": _with(schemas["MoveRequest"], move=moves),
    }


def _new_match(general: Json, game: AnyGame) -> Json:
    fields, fewest, most = general["properties"], game.seat_counts[0], game.seat_counts[-1]
    return _with(
        said(general, f"A new match of {game.title}."),
        game=tag(game.key),
        seats=fields["seats"] | {"minItems": fewest, "maxItems": most},
        options=ref(name_of(game, "OptionsRequest")),
        first_seat=fields["first_seat"] | {"maximum": most - 1},
        rules_version=fields["rules_version"] | {"maximum": game.version},
    )


def _seats(general: Json) -> Schemas:
    fields = general["properties"]
    names = {kind: f"{pascal(kind)}SeatRequest" for kind in fields["kind"]["enum"]}
    required = {"invite": {"player": fields["player"]}}
    optional = {"bot": {"level": fields["level"]}}
    return {"SeatRequest": tagged(fields["kind"]["description"], "kind", names)} | {
        name: _with(shape(kind=tag(kind), **required.get(kind, {})), **optional.get(kind, {}))
        | {"additionalProperties": False}
        for kind, name in names.items()
    }


def _with(schema: Json, **properties: Json) -> Json:
    return schema | {"properties": schema["properties"] | properties}
