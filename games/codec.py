"""Converts dataclasses to and from the form in which a log stores them.

Old bytes never change: the verifier writes each event again and compares hashes. So a field that
is added to a released move, effect, event or set of terms needs a default and a version:

    colour: str | None = field(default=None, metadata=described("...", since=2))

It is left out while it has its default. An event that holds it has at least that version.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import orjson

from games.game import AnyGame
from games.protocol import Effect, Move, with_tuples
from games.shapes import Json, load_effect, moves_of

T = TypeVar("T")
_Reader = Callable[[Any, Any], Any]


class Encoded(NamedTuple):
    """Plain JSON values, and the oldest version of the log's format that can hold them."""

    data: Any
    version: int


def encode(value: object) -> Encoded:
    """Returns the stored form of a dataclass, or of any value that holds some."""
    version = 1

    def stored_fields(item: Any) -> Json:
        nonlocal version
        since, special = _layout(item.__class__)
        version = max(version, since)
        stored: Json = vars(item).copy() if special else vars(item)
        for name, key, default, since in special:
            held = stored.pop(name)
            if not since or held != default:
                stored[key], version = held, max(version, since)
        return stored

    text = orjson.dumps(value, stored_fields, orjson.OPT_PASSTHROUGH_DATACLASS)
    return Encoded(orjson.loads(text), version)


def decode(shape: Callable[..., T], stored: Json, game: AnyGame | None = None) -> T:
    """Reads a stored form back. It trusts its input, and needs `game` for moves and effects."""
    values = stored.copy()
    for key, name, read in _readers(shape):
        if key in values:
            held = values.pop(key)
            values[name] = held if held is None or read is None else read(held, game)
    return shape(**values)


@cache
def _layout(shape: Any) -> tuple[int, list[tuple[str, str, Any, int]]]:
    """The version that added the class, and its fields that are optional or have another key."""
    special = []
    for each in fields(shape):
        key = each.metadata.get("data_key", each.name)
        since = each.metadata.get("metadata", {}).get("since", 0)
        if since or key != each.name:
            special.append((each.name, key, each.default, since))
    return getattr(shape, "since", 1), special


@cache
def _readers(shape: Any) -> list[tuple[str, str, _Reader | None]]:
    """The fields that cannot be passed to the class as they are stored."""
    hints = get_type_hints(shape)
    found = [
        (each.metadata.get("data_key", each.name), each.name, _reader(hints[each.name]))
        for each in fields(shape)
    ]
    return [(key, name, read) for key, name, read in found if read or key != name]


def _reader(hint: Any) -> _Reader | None:
    origin = get_origin(hint)
    if origin is Effect:
        return lambda stored, game: load_effect(game, stored)
    if hint is Move:
        return lambda stored, game: decode(moves_of(game)[stored["type"]], with_tuples(stored))
    if origin in (Union, UnionType):
        return _reader(get_args(hint)[0])
    if origin in (tuple, Sequence) and (read := _reader(get_args(hint)[0])):
        return lambda stored, game: tuple([read(item, game) for item in stored])
    if isinstance(hint, type) and is_dataclass(hint):
        return lambda stored, game: decode(hint, stored, game)
    return None
