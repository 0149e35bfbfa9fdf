"""Each game's options, state, cards, moves and effects, from its dataclasses."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import fields
from marshmallow_dataclass.union_field import Union

from games import registry
from games.game import AnyGame
from games.shapes import Json, schema_for, tag_of
from service.spec.json_schema import Schemas, among, any_of, merged, pascal, ref, said, tagged

_JSON_TYPES = {str: "string", bool: "boolean", int: "integer"}


def name_of(game: AnyGame, part: str) -> str:
    return pascal(game.key) + part


def schemas(game: AnyGame) -> Schemas:
    versions = [each for each in registry.every_version() if each.key == game.key]
    moves = [shape for each in versions for shape in each.move_types]
    cards = [shape for each in versions for shape in each.card_types]
    effects = [shape for each in versions for shape in each.effect_types]

    replies = _Converter(game, request=False)
    replies.add(game.options_type, "Options")
    replies.add(game.view_type, "State")
    replies.add_union(cards, "Card", f"A card of {game.title}.")
    replies.add_union(moves, "Move", f"A move of {game.title}, with every field filled in.")
    replies.add_union(effects, "Effect", f"One fact that a move of {game.title} brought about.")

    requests = _Converter(game, request=True)
    requests.add(game.options_type, "Options")
    requests.add_union(moves, "Move", f"A move of {game.title}, as it is sent.")
    return merged(replies.schemas, requests.schemas)


class _Converter(OpenAPIConverter):
    """apispec's conversion of fields: closed for a request, or open and complete for a reply."""

    def __init__(self, game: AnyGame, *, request: bool) -> None:
        super().__init__("3.1.0", str, APISpec("", "", "3.1.0", [MarshmallowPlugin()]))
        self.schemas: Schemas = {}
        self._game, self._request = game, request
        self._owners: dict[str, type] = {}
        self._nested: dict[str, type] = {}

    def add(self, shape: type, part: str) -> str:
        name = self._name(part)
        if name not in self._owners:
            self._owners[name] = shape
            self.schemas[name] = self._object(shape)
        elif self._owners[name] is not shape:
            raise ValueError(f"{shape} and {self._owners[name]} would both be {name}. Rename one.")
        return name

    def add_union(self, shapes: Sequence[type], role: str, description: str) -> None:
        names = {s: self.add(s, (s.__name__.removesuffix(role) or "Plain") + role) for s in shapes}
        if all("type" in vars(shape) for shape in shapes):
            union = tagged(description, "type", {tag_of(s): name for s, name in names.items()})
        else:
            union = any_of(description, names.values())
        self.schemas = merged(self.schemas, {self._name(role): union})

    def _name(self, part: str) -> str:
        return name_of(self._game, part + ("Request" if self._request else ""))

    def _object(self, shape: type) -> Json:
        hints, declared = get_type_hints(shape), schema_for(shape).fields
        properties = {}
        for name, field in declared.items():
            self._nested |= {inner.__name__: inner for inner in _dataclasses_in(hints[name])}
            properties[name] = self.field2property(field)
        required = [
            name
            for name, field in declared.items()
            if not self._request or field.required or "const" in properties[name]
        ]
        schema = said({"type": "object"}, _docstring(shape)) | {"properties": properties}
        if required:
            schema["required"] = required
        return schema | {"additionalProperties": False} if self._request else schema

    def resolve_nested_schema(self, schema: Any) -> Json:
        shape = self._nested[type(schema).__name__]
        return ref(self.add(shape, shape.__name__))

    def field2property(self, field: "fields.Field[Any]") -> Json:
        schema: Json = super().field2property(field)
        if isinstance(field, Union):
            members = [self.field2property(member) for _, member in field.union_fields]
            members += [{"type": "null"}] if field.allow_none else []
            return said({"anyOf": members}, schema.get("description", ""))
        if isinstance(field, fields.Tuple):
            members = [self.field2property(member) for member in field.tuple_fields]
            schema.update(type=["array", "null"] if field.allow_none else "array")
            schema.update(prefixItems=members, minItems=len(members), maxItems=len(members))
        if not self._request or schema.get("default") in (None, (), []):
            schema.pop("default", None)
        return self._literal(schema) if "enum" in schema else schema

    def _literal(self, schema: Json) -> Json:
        """marshmallow-dataclass leaves a `Literal` without a type."""
        values = [value for value in schema["enum"] if value is not None]
        kind, description = _JSON_TYPES[type(values[0])], schema.get("description", "")
        if schema["enum"] == values[:1]:
            return said({"type": kind, "const": values[0]}, description)
        typed = {"type": [kind, "null"] if None in schema["enum"] else kind}
        is_open = kind == "string" and not self._request
        return (among(values, description) if is_open else schema) | typed


def _dataclasses_in(hint: Any) -> Iterator[type]:
    if isinstance(hint, type) and is_dataclass(hint):
        yield hint
    for argument in get_args(hint):
        yield from _dataclasses_in(argument)


def _docstring(shape: type) -> str:
    """A dataclass without one is given its signature, which describes nothing."""
    written = inspect.cleandoc(shape.__doc__ or "")
    return "" if written.startswith(f"{shape.__name__}(") else written
