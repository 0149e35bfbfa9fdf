"""Moves, effects and options to and from plain JSON values."""

from functools import cache, lru_cache
from typing import Any, ClassVar

import marshmallow
import marshmallow_dataclass
import orjson
from marshmallow import fields

from games.game import AnyGame
from games.protocol import Effect, Move, suggestion, with_tuples

Json = dict[str, Any]

# Canonical JSON is exact only up to here.
LARGEST_INTEGER = 2**53 - 1


class StrictInteger(fields.Integer):
    """Refuses "3", 3.7 and true, which marshmallow would take."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strict=True, **kwargs)

    def _validated(self, value: Any) -> int:
        number = super()._validated(value)
        if abs(number) > LARGEST_INTEGER:
            raise self.make_error("too_large")
        return number


class StrictBoolean(fields.Boolean):
    """Refuses 1 and "yes", which marshmallow would take."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class StrictSchema(marshmallow.Schema):
    TYPE_MAPPING: ClassVar[dict[type, type[fields.Field[Any]]]] = {  # type: ignore[misc]
        **marshmallow.Schema.TYPE_MAPPING,
        int: StrictInteger,
        bool: StrictBoolean,
    }

    def handle_error(self, error: marshmallow.ValidationError, data: Any, **_: Any) -> None:
        known = [field.data_key or name for name, field in self.fields.items()]
        for name, said in error.messages_dict.items():
            if said == [self.error_messages["unknown"]]:
                said[0] += suggestion(name, known)


_SCHEMAS: dict[type, marshmallow.Schema] = {}


def schema_for(shape: type) -> marshmallow.Schema:
    """The schema of a dataclass, which loads into that dataclass."""
    if shape not in _SCHEMAS:
        _SCHEMAS[shape] = marshmallow_dataclass.class_schema(shape, base_schema=StrictSchema)()
    return _SCHEMAS[shape]


def plain(value: object) -> Any:
    """Dataclasses and tuples as dicts and lists."""
    return orjson.loads(orjson.dumps(value))


def tag_of(shape: type) -> str:
    tag: str = vars(shape)["type"]
    return tag


@cache
def moves_of(game: AnyGame) -> dict[str, type[Move]]:
    return {tag_of(shape): shape for shape in game.move_types}


@cache
def effects_of(game: AnyGame) -> dict[str, type[Effect[Any]]]:
    return {tag_of(shape): shape for shape in game.effect_types}


def load_move(game: AnyGame, sent: Json) -> Move:
    """Checks the shape of a move from outside. Raises marshmallow's ValidationError."""
    text = orjson.dumps(sent)
    return _remembered_move(game, text) if len(text) < 512 else _load_move(game, sent)


@lru_cache(maxsize=8192)
def _remembered_move(game: AnyGame, text: bytes) -> Move:
    """The same few moves come again and again, and a schema takes longer than deciding one."""
    return _load_move(game, orjson.loads(text))


def _load_move(game: AnyGame, sent: Json) -> Move:
    shapes, tag = moves_of(game), sent.get("type")
    if not isinstance(tag, str) or tag not in shapes:
        near = suggestion(tag, shapes) if isinstance(tag, str) else ""
        wanted = f"Must be one of: {', '.join(shapes)}.{near}"
        raise marshmallow.ValidationError({"type": [wanted]})
    move: Move = schema_for(shapes[tag]).load(sent)
    return move


def load_options(game: AnyGame, sent: Json) -> Any:
    return schema_for(game.options_type).load(sent)


def load_effect(game: AnyGame, stored: Json) -> Effect[Any]:
    """Trusts its input, which is the log: a schema would make a replay ten times slower."""
    return effects_of(game)[stored["type"]](**with_tuples(stored))
