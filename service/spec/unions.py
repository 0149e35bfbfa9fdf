"""The spec's unions: of events by `type`, of receipts by `kind`, and of what differs by game.

Each has an `Other...` member, so that a generated client can read what is added later.
"""

import inspect

from events.match.event_types import EVENT_TYPES
from events.proof.receipts import Receipt
from games import registry
from games.game import AnyGame
from games.protocol import Card
from games.shapes import Json, effects_of, moves_of
from projections.view_types import MatchSummary, ServedEvent, View
from service.routes.games import Game
from service.spec.converter import Converter
from service.spec.json_schema import (
    Schemas,
    any_of,
    fallback,
    merged,
    name_of,
    pascal,
    ref,
    said,
    shape,
    tag,
    tagged,
    text,
    with_fields,
)

# The replies that have a schema for each game: the union's name, its class, and its tag.
_PER_GAME = (("View", View, "game"), ("MatchSummary", MatchSummary, "game"), ("Game", Game, "id"))
# `Converter` refers to these classes by name, and leaves their schemas to this module.
CLASSES = (View, MatchSummary, Game, ServedEvent)


def schemas(replies: Converter) -> Schemas:
    """Returns the unions and their members. What those refer to is added to `replies`."""
    games = registry.newest()
    return merged(
        _events(replies),
        _receipts(replies),
        *(_per_game(replies, *each) for each in _PER_GAME),
        *map(_parts_of_game, games),
        _parts_of_any_game(replies),
    )


def _events(replies: Converter) -> Schemas:
    envelope = replies.describe(ServedEvent)
    names = {kind: f"{pascal(kind)}Event" for kind in EVENT_TYPES}
    found = {
        "Event": tagged(envelope["description"], "type", names, "OtherEvent"),
        "OtherEvent": fallback("An event", "type", names, envelope),
    }
    for kind, data_type in EVENT_TYPES.items():
        data = replies.add(data_type, f"{pascal(kind)}Data")
        event = said(envelope, inspect.getdoc(data_type) or "")
        found[names[kind]] = with_fields(event, type=tag(kind), data=ref(data))
    return found


def _receipts(replies: Converter) -> Schemas:
    kinds = Receipt.__subclasses__()
    names = {each.kind: each.__name__ for each in kinds}
    return {
        "Receipt": tagged("A signed statement about a log.", "kind", names, "OtherReceipt"),
        "OtherReceipt": fallback("A receipt", "kind", names, replies.describe(Receipt)),
        **{
            each.__name__: with_fields(replies.describe(each), kind=tag(each.kind))
            for each in kinds
        },
    }


def _per_game(replies: Converter, union: str, reply: type, by: str) -> Schemas:
    names = {game.key: name_of(game, union) for game in registry.newest()}
    other = replies.describe(reply, game="Other")
    found = {
        union: tagged(other["description"], by, names, f"Other{union}"),
        f"Other{union}": fallback(f"A `{union}` of a game", by, names, other),
    }
    for key, name in names.items():
        found[name] = with_fields(replies.describe(reply, game=pascal(key)), **{by: tag(key)})
    return found


def _parts_of_game(game: AnyGame) -> Schemas:
    """Returns the schemas of a game's options, state, cards, moves and effects."""
    versions = [each for each in registry.every_version() if each.key == game.key]
    moves = [shape for each in versions for shape in each.move_types]
    cards = [shape for each in versions for shape in each.card_types]
    effects = [shape for each in versions for shape in each.effect_types]

    replies = Converter(game)
    _add_versions(replies, [each.options_type for each in versions], "Options")
    _add_versions(replies, [each.view_type for each in versions], "State")
    replies.add_union(cards, "Card", f"A card of {game.title}.")
    replies.add_union(moves, "Move", f"A move of {game.title}, with every field filled in.")
    replies.add_union(effects, "Effect", f"One fact that a move of {game.title} brought about.")

    requests = Converter(game, request=True)
    requests.add(game.options_type, "Options")
    requests.add_union(moves, "Move", f"A move of {game.title}, as it is sent.")
    return merged(replies.schemas, requests.schemas)


def _add_versions(replies: Converter, shapes: list[type], name: str) -> None:
    """Adds the newest of a reply's shapes. A field that an older one lacks is optional."""
    schema = replies.schemas[replies.add(shapes[-1], name)]
    for older in shapes[:-1]:
        if "required" in schema:
            known = replies.describe(older)["properties"]
            schema["required"] = [field for field in schema["required"] if field in known]


def _parts_of_any_game(replies: Converter) -> Schemas:
    def of_any(part: str, description: str, *others: str) -> Json:
        return any_of(description, [*(name_of(game, part) for game in registry.newest()), *others])

    editions = registry.every_version()
    moves = [kind for game in editions for kind in moves_of(game)]
    effects = [kind for game in editions for kind in effects_of(game)]
    shared = "of the match's game. Two games may share a `type`."
    signed = "A signed move is as it was sent, so it may lack a field that has a default."
    as_sent = [name_of(game, "MoveRequest") for game in registry.newest()]
    # A client that knows no game may send any choice's move, whatever its `type`.
    replies.schemas["OtherChoice"]["properties"]["move"] = {"type": "object"}
    return {
        "Move": of_any("Move", f"A move {shared} {signed}", *as_sent, "OtherMove"),
        "Effect": of_any("Effect", f"An effect {shared}", "OtherEffect"),
        "Options": of_any("Options", "The options of the match's game."),
        "OtherMove": fallback("A move", "type", moves, shape()),
        "OtherEffect": fallback("An effect", "type", effects, shape(rule=text())),
        "OtherCard": replies.describe(Card),
        "OtherOptions": {"type": "object", "description": "The options of any game."},
        "OtherState": {"type": "object", "description": "The table of any game."},
    }
