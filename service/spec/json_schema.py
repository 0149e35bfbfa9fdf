"""Helpers that write JSON Schema."""

from collections.abc import Iterable, Mapping

from games.game import AnyGame
from games.shapes import Json

SCHEMAS = "#/components/schemas/"
# The known values of an open enumeration, and the member of a union that stands for the unknown.
KNOWN, FALLBACK = "x-extensible-enum", "x-fallback"
JSON_TYPES = {str: "string", bool: "boolean", int: "integer"}

Schemas = dict[str, Json]


def said(schema: Json, description: str) -> Json:
    return {**schema, "description": description} if description else schema


def ref(name: str, description: str = "") -> Json:
    return said({"$ref": SCHEMAS + name}, description)


def text(description: str = "", **more: object) -> Json:
    return said({"type": "string", **more}, description)


def time(description: str = "") -> Json:
    return text(description, format="date-time")


def tag(value: str) -> Json:
    return {"type": "string", "const": value}


def among(values: Iterable[str], description: str = "") -> Json:
    """An open enumeration. With `enum`, a generated client would crash on a new value."""
    known = list(values)
    listed = ", ".join(f"`{value}`" for value in known)
    return text(f"{description} Known values: {listed}.".lstrip()) | {KNOWN: known}


def shape(**fields: Json) -> Json:
    """An open object, whose fields are all required."""
    return with_fields({"type": "object", "properties": {}}, **fields)


def with_fields(schema: Json, /, **fields: Json) -> Json:
    """Returns an object's schema with these fields added or replaced, and required."""
    required = list(dict.fromkeys([*fields, *schema.get("required", ())]))
    return schema | {"properties": fields | schema["properties"] | fields, "required": required}


def tagged(description: str, by: str, members: Mapping[str, str], other: str = "") -> Json:
    """A union, from each tag to its member's name. `other` names a `fallback`."""
    names = dict.fromkeys(filter(None, [*members.values(), other]))
    mapping = {value: SCHEMAS + name for value, name in members.items()}
    return {
        "description": description,
        "oneOf": [ref(name) for name in names],
        "discriminator": {"propertyName": by, "mapping": mapping},
    }


def any_of(description: str, names: Iterable[str]) -> Json:
    """A union whose members may overlap, as those of different games can."""
    return {"description": description, "anyOf": [ref(name) for name in names]}


def fallback(what: str, by: str, known: Iterable[str], common: Json) -> Json:
    """The member that takes every tag but the known ones, and so keeps a union open."""
    unknown = {by: text() | {"not": {"enum": list(dict.fromkeys(known))}}}
    member = said(with_fields(common, **unknown), f"{what} that is newer than this document.")
    return member | {FALLBACK: True}


def pascal(name: str) -> str:
    return "".join(letter for letter in name.title() if letter.isalnum())


def name_of(game: AnyGame, part: str) -> str:
    return pascal(game.key) + part


def merged(*parts: Schemas) -> Schemas:
    schemas: Schemas = {}
    for part in parts:
        if clashes := schemas.keys() & part.keys():
            raise ValueError(f"Two shapes are named {', '.join(sorted(clashes))}. Rename one.")
        schemas |= part
    return schemas
