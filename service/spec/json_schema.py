"""A few words of JSON Schema, in which the replies are described."""

from collections.abc import Iterable, Mapping

from games.shapes import Json

SCHEMAS = "#/components/schemas/"
# The known values of an open enumeration, and the member of a union that stands for the unknown.
KNOWN, FALLBACK = "x-extensible-enum", "x-fallback"
_SOMETIMES = "x-sometimes"

Schemas = dict[str, Json]


def said(schema: Json, description: str) -> Json:
    return {**schema, "description": description} if description else schema


def ref(name: str, description: str = "") -> Json:
    return said({"$ref": SCHEMAS + name}, description)


def text(description: str = "", **more: object) -> Json:
    return said({"type": "string", **more}, description)


def integer(description: str = "", minimum: int = 0) -> Json:
    return said({"type": "integer", "minimum": minimum}, description)


def flag(description: str) -> Json:
    return said({"type": "boolean"}, description)


def time(description: str = "") -> Json:
    return text(description, format="date-time")


def hex32(description: str) -> Json:
    return text(description, pattern="^[0-9a-f]{64}$")


def tag(value: str) -> Json:
    return {"type": "string", "const": value}


def among(values: Iterable[str], description: str = "") -> Json:
    """An open enumeration. With `enum`, a generated client would crash on a new value."""
    known = list(values)
    listed = ", ".join(f"`{value}`" for value in known)
    return text(f"{description} Known values: {listed}.".lstrip()) | {KNOWN: known}


def array(items: Json, description: str = "") -> Json:
    return said({"type": "array", "items": items}, description)


def nullable(schema: Json) -> Json:
    if "type" in schema:
        return {**schema, "type": [schema["type"], "null"]}
    inner = {key: value for key, value in schema.items() if key != "description"}
    return said({"anyOf": [inner, {"type": "null"}]}, schema.get("description", ""))


def sometimes(schema: Json) -> Json:
    """Marks a field of a `shape` that may be absent."""
    return {**schema, _SOMETIMES: True}


def shape(description: str, /, **fields: Json) -> Json:
    """An open object, whose fields are always there unless marked `sometimes`."""
    properties = {
        name: {key: value for key, value in field.items() if key != _SOMETIMES}
        for name, field in fields.items()
    }
    schema = said({"type": "object"}, description) | {"properties": properties}
    required = [name for name, field in fields.items() if _SOMETIMES not in field]
    return schema | {"required": required} if required else schema


def page(item: str, description: str) -> Json:
    following = nullable(text("Send it as `cursor` for the next page. Null on the last."))
    return shape(description, items=array(ref(item)), next=following)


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


def fallback(what: str, by: str, known: Iterable[str], /, **fields: Json) -> Json:
    """The member that takes every tag but the known ones, and so keeps a union open."""
    unknown = {by: text() | {"not": {"enum": list(dict.fromkeys(known))}}}
    return shape(f"{what} that is newer than this document.", **fields | unknown) | {FALLBACK: True}


def pascal(name: str) -> str:
    return "".join(letter for letter in name.title() if letter.isalnum())


def merged(*parts: Schemas) -> Schemas:
    schemas: Schemas = {}
    for part in parts:
        if clashes := schemas.keys() & part.keys():
            raise ValueError(f"Two shapes are named {', '.join(sorted(clashes))}. Rename one.")
        schemas |= part
    return schemas
