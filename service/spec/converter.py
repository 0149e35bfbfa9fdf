"""Converts classes to JSON Schema, through their marshmallow fields."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import fields
from marshmallow_dataclass.union_field import Union

from events.fields import schema_name_of
from games.game import AnyGame
from games.shapes import Json, schema_for, tag_of
from service.spec.json_schema import (
    JSON_TYPES,
    Schemas,
    among,
    any_of,
    merged,
    name_of,
    ref,
    said,
    tagged,
)
from service.spec.reply_fields import AnyField, Reference, fields_of


class Converter(OpenAPIConverter):
    """Collects the schemas of one game's classes, or with no game, of the service's own.

    A request's schema refuses unknown fields. A reply's allows them.
    """

    def __init__(
        self,
        game: AnyGame | None = None,
        *,
        request: bool = False,
        described_elsewhere: Sequence[type] = (),
    ) -> None:
        super().__init__("3.1.0", str, APISpec("", "", "3.1.0", [MarshmallowPlugin()]))
        self.schemas: Schemas = {}
        self._game, self._request = game, request
        self._described_elsewhere = described_elsewhere
        self._owners: dict[str, type] = {}
        self._nested: dict[str, type] = {}
        # What `{game}` stands for in the names that the current class refers to.
        self._prefix = ""

    def add(self, shape: type, part: str) -> str:
        """Adds a class's schema, and returns its name. Raises ValueError if the name is taken."""
        name = self._name(part)
        if name not in self._owners:
            self._owners[name] = shape
            self.schemas[name] = self.describe(shape, self._prefix)
        elif self._owners[name] is not shape:
            raise ValueError(f"{shape} and {self._owners[name]} would both be {name}. Rename one.")
        return name

    def name_for(self, target: type | str) -> str:
        """Returns the name by which to refer to a reply's class, and adds its schema."""
        if isinstance(target, str):
            return target.format(game=self._prefix)
        name = schema_name_of(target).format(game=self._prefix)
        return name if target in self._described_elsewhere else self.add(target, name)

    def add_union(self, shapes: Sequence[type], role: str, description: str) -> None:
        names = {s: self.add(s, (s.__name__.removesuffix(role) or "Plain") + role) for s in shapes}
        if all("type" in vars(shape) for shape in shapes):
            union = tagged(description, "type", {tag_of(s): name for s, name in names.items()})
        else:
            union = any_of(description, names.values())
        self.schemas = merged(self.schemas, {self._name(role): union})

    def _name(self, part: str) -> str:
        if self._game is None:
            return part
        return name_of(self._game, part + ("Request" if self._request else ""))

    def describe(self, shape: type, game: str = "") -> Json:
        """Returns a class's schema without adding it. `game` fills in `{game}` in its fields."""
        outer, self._prefix = self._prefix, game
        declared = self._game_fields(shape) if self._game else fields_of(shape)
        properties = {name: self.field2property(field) for name, field in declared.items()}
        self._prefix = outer
        # A game's replies have every field filled in, even those with a default.
        filled_in = self._game and not self._request
        required = [
            name
            for name, field in declared.items()
            if filled_in or field.required or "const" in properties[name]
        ]
        schema = said({"type": "object"}, _docstring(shape)) | {"properties": properties}
        if required:
            schema["required"] = required
        return schema | {"additionalProperties": False} if self._request else schema

    def _game_fields(self, shape: type) -> dict[str, AnyField]:
        for hint in get_type_hints(shape).values():
            self._nested |= {inner.__name__: inner for inner in _dataclasses_in(hint)}
        return schema_for(shape).fields

    def resolve_nested_schema(self, schema: Any) -> Json:
        shape = self._nested[type(schema).__name__]
        return ref(self.add(shape, shape.__name__))

    def field2property(self, field: AnyField) -> Json:
        if isinstance(field, Reference):
            return self._reference(field)
        schema: Json = super().field2property(field)
        if not self._game and schema.get("additionalProperties") == {}:
            del schema["additionalProperties"]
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

    def _reference(self, field: Reference) -> Json:
        name = self.name_for(field.target)
        if field.inline:
            self.schemas[name] = self.field2property(field.inline)
        schema = {"anyOf": [ref(name), {"type": "null"}]} if field.allow_none else ref(name)
        return said(schema, field.metadata.get("description", ""))

    def _literal(self, schema: Json) -> Json:
        """Adds the type that marshmallow-dataclass leaves out of a `Literal`."""
        values = [value for value in schema["enum"] if value is not None]
        kind, description = JSON_TYPES[type(values[0])], schema.get("description", "")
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
    """Returns a class's docstring, but not the signature that `dataclass` puts in its place."""
    written = inspect.cleandoc(shape.__doc__ or "")
    return "" if written.startswith(f"{shape.__name__}(") else written
