"""The types of the fields of events and replies, and who may see an event's field during play."""

from dataclasses import MISSING, dataclass, field
from typing import Annotated, Any, Literal

from games.shapes import Json


@dataclass(frozen=True)
class Format:
    """What the API's spec says of a type, beyond its name."""

    minimum: int | None = None
    pattern: str | None = None
    format: str | None = None
    # The name of a schema that the games fill in.
    schema: str | None = None


Count = Annotated[int, Format(minimum=0)]
Positive = Annotated[int, Format(minimum=1)]
SeatNumber = Count
Seq = Positive
Timestamp = Annotated[str, Format(format="date-time")]
Hex32 = Annotated[str, Format(pattern="^[0-9a-f]{64}$")]
OptionsJson = Annotated[Json, Format(schema="Options")]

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
