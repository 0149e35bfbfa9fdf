"""The types of the fields of events and replies, and who may see an event's field during play.

The API's spec is made from these. A class's docstring describes the class, and a string in
`Annotated[int, "..."]` describes a field.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field
from typing import Annotated, Any, Literal, TypedDict, TypeVar

from games.shapes import Json

C = TypeVar("C", bound=type)


@dataclass(frozen=True)
class Format:
    """What the API's spec says of a type, beyond its name."""

    minimum: int | None = None
    min_items: int | None = None
    pattern: str | None = None
    format: str | None = None
    # Today's values of a string that may gain others.
    known: tuple[str, ...] = ()
    # For a value that is held as plain JSON: the class that it was built from, or the name of one
    # of the spec's unions. `{game}` in a name stands for the match's game.
    schema: type | str | None = None
    # Gives a type that is not a class a schema of its own, under this name.
    name: str | None = None


def schema_name(name: str) -> Callable[[C], C]:
    """Names a class in the spec. With `{game}` in the name, each game gets its own schema."""

    def rename(shape: C) -> C:
        shape.__schema_name__ = name  # type: ignore[attr-defined]
        return shape

    return rename


def schema_name_of(shape: type) -> str:
    """Returns the name that `schema_name` gave a class, or else its own."""
    return str(vars(shape).get("__schema_name__", shape.__name__))


class Player(TypedDict):
    """A player."""

    id: str
    name: Annotated[str, "Chosen by the player: show it as text, never as markup."]


Count = Annotated[int, Format(minimum=0)]
Positive = Annotated[int, Format(minimum=1)]
SeatNumber = Annotated[Count, "A seat's number, from 0."]
Seq = Positive
MatchId = Annotated[str, "The match's id."]
Timestamp = Annotated[str, Format(format="date-time")]
Hex32 = Annotated[str, Format(pattern="^[0-9a-f]{64}$")]
OptionsJson = Annotated[Json, Format(schema="{game}Options")]
MoveJson = Annotated[Json, Format(schema="Move")]
ReceiptJson = Annotated[Json, Format(schema="Receipt")]
# Stored as the player's id. The presenter replaces it with a `Player` before it is sent.
PlayerRef = Annotated[Any, Format(schema=Player)]

Audience = Literal["everyone", "actor", "nobody"]


def public(description: str = "", **options: Any) -> Any:
    """A field that is shown to anyone who may see the match."""
    return _field("everyone", description, **options)


def actor_only(description: str, **options: Any) -> Any:
    """A field that is shown only to the seat that caused the event, until the match is over."""
    return _field("actor", description, **options)


def secret(description: str, **options: Any) -> Any:
    """A field that is hidden until the match is over, as is any field that names no audience."""
    return _field("nobody", description, repr=False, **options)


def _field(
    audience: Audience,
    description: str,
    *,
    default: Any = MISSING,
    since: int | None = None,
    key: str | None = None,
    repr: bool = True,
) -> Any:
    """With `since`, it is stored only when it differs from `default`. `key` is its stored name."""
    about = {"description": description, "audience": audience, "since": since}
    metadata = {"metadata": {name: value for name, value in about.items() if value}}
    return field(default=default, repr=repr, metadata=metadata | ({"data_key": key} if key else {}))
