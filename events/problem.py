"""Why a request was turned down, under a code that clients can rely on."""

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
    """`detail` says what to do about it; `more` holds the fields that its code adds."""

    def __init__(self, code: Code, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.more = more


def invalid(field: str, detail: str) -> Problem:
    return Problem("invalid", f"{field}: {detail}", errors={field: [detail]})


def misshapen(error: ValidationError, under: str = "") -> Problem:
    """Names each wrong field by its path, as in `seats.1.level`."""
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
    """One reply for a match that is missing and one that is private."""
    return Problem("not-found", "There is no such match, or it is private. Check the id.")
