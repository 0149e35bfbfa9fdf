"""The error for a refused request, with a code that clients can rely on."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from marshmallow import ValidationError

_MOST_ERRORS = 20

Code = Literal[
    "malformed",
    "unauthenticated",
    "forbidden",
    "not-found",
    "method-not-allowed",
    "decision-closed",
    "offer-closed",
    "seat-taken",
    "name-taken",
    "wrong-status",
    "in-progress",
    "too-large",
    "invalid",
    "key-reused",
    "illegal-move",
    "rate-limited",
    "internal",
    "unavailable",
]


class Problem(Exception):
    """A refused request. `detail` says what to do; `more` holds its code's extra fields."""

    def __init__(self, code: Code, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.more = more


def invalid(field: str, detail: str) -> Problem:
    """Returns an `invalid` problem about one field."""
    return Problem("invalid", f"{field}: {detail}", errors={field: [detail]})


def misshapen(error: ValidationError, under: str = "") -> Problem:
    """Returns an `invalid` problem that names each wrong field by path, as in `seats.1.level`."""
    errors = dict(islice(_flattened(error.messages, under), _MOST_ERRORS))
    detail = " ".join(f"{field}: {' '.join(said)}" for field, said in errors.items())
    return Problem("invalid", detail, errors=errors)


def _flattened(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield path or "body", [str(message) for message in messages]
        return
    for field, inner in messages.items():
        yield from _flattened(inner, path if field == "_schema" else f"{path}.{field}".lstrip("."))


def no_such_match() -> Problem:
    """Returns the same problem for a missing match and a private one, so neither is revealed."""
    return Problem("not-found", "There is no such match, or it is private. Check the id.")
