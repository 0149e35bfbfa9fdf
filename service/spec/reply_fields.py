"""Makes marshmallow fields from the type hints of a reply's class, or an event's.

marshmallow-dataclass does this for the games. It cannot read typed dicts or `events.fields`.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from marshmallow import fields, validate

from events.fields import Format
from events.match.event_types.base import EventData, audiences
from games.protocol import Effect, Move
from games.shapes import Json, StrictBoolean, StrictInteger
from service.spec.json_schema import JSON_TYPES, among

AnyField = fields.Field[Any]

_SCALARS: dict[type, type[AnyField]] = {
    str: fields.String,
    int: StrictInteger,
    bool: StrictBoolean,
    float: fields.Float,
}
_GAME_UNIONS: dict[Any, str] = {Move: "{game}Move", Effect: "Effect"}


class Reference(fields.Raw):
    """A field whose value has a schema of its own: a class's, or one that is known by name."""

    def __init__(self, target: type | str, inline: AnyField | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.target = target
        # What the name stands for, if it is neither a class nor a union.
        self.inline = inline


def fields_of(shape: Any) -> dict[str, AnyField]:
    """Returns the fields of a dataclass or a typed dict, by their names in JSON."""
    hints = get_type_hints(shape, include_extras=True)
    if not is_typeddict(shape):
        return dict(_dataclass_fields(shape, hints))
    return {
        name: _field(hint, {}, required=name in shape.__required_keys__)
        for name, hint in hints.items()
    }


def _dataclass_fields(shape: Any, hints: Json) -> Iterator[tuple[str, AnyField]]:
    seen_by = audiences(shape) if issubclass(shape, EventData) else {}
    for each in dataclasses.fields(shape):
        key, about = each.metadata.get("data_key", each.name), each.metadata.get("metadata", {})
        always_there = not about.get("since") and seen_by.get(key, "everyone") == "everyone"
        stated = {name: about[name] for name in ("description", "minimum") if name in about}
        field = _field(_with_item_type(shape, hints[each.name]), stated, required=always_there)
        if about.get("since") and each.default is None:
            field.allow_none = False  # The codec leaves it out, and never writes null.
        yield key, field


def _with_item_type(shape: Any, hint: Any) -> Any:
    """Replaces the `T` in a hint that a subclass of `Page[Item]` inherits with `Item`."""
    if getattr(hint, "__parameters__", ()):
        return hint[get_args(shape.__orig_bases__[0])]
    return hint


def _field(hint: Any, stated: Json, *, required: bool = True) -> AnyField:
    hint, notes = _unwrapped(hint)
    about: Json = {}
    for note in notes:
        if isinstance(note, str):
            about["description"] = note
        elif isinstance(note, Format):
            about |= {name: value for name, value in vars(note).items() if value not in (None, ())}
    about |= stated
    options: Json = {"required": required, "allow_none": None in notes, "metadata": about}
    origin, arguments = get_origin(hint) or hint, get_args(hint)

    if name := about.pop("name", None):
        return Reference(name, _field(hint, about), **options)
    if target := about.pop("schema", None) or _GAME_UNIONS.get(origin):
        return Reference(target, **options)
    if dataclasses.is_dataclass(hint) or is_typeddict(hint):
        return Reference(origin, **options)
    if known := arguments if origin is Literal else about.pop("known", ()):
        about |= among(known, about.get("description", ""))
        return fields.String(**options)
    if origin in (list, Sequence):
        least = about.pop("min_items", None)
        length = validate.Length(min=least) if least else None
        return fields.List(_field(arguments[0], {}), validate=length, **options)
    if origin is dict:
        values = None if arguments[1] is Any else _field(arguments[1], {})
        return fields.Dict(values=values, **options)
    if origin in (Union, UnionType):
        about["type"] = [JSON_TYPES[member] for member in arguments]
        return fields.Raw(**options)
    if hint not in _SCALARS:
        raise TypeError(f"The spec cannot describe {hint}. Use a type from events/fields.py.")
    return _SCALARS[hint](**options)


def _unwrapped(hint: Any) -> tuple[Any, list[Any]]:
    """Returns the bare type, and its annotations from the innermost out. None means nullable."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Annotated, NotRequired):
        bare, notes = _unwrapped(arguments[0])
        return bare, [*notes, *arguments[1:]]
    if origin in (Union, UnionType) and NoneType in arguments:
        bare, notes = _unwrapped(reduce(or_, (each for each in arguments if each is not NoneType)))
        return bare, [*notes, None]
    return hint, []
