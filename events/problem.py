"""The error for a refused request, with a code that clients can rely on."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, Literal, TypedDict, Unpack

from marshmallow import ValidationError

from events.fields import Format, Positive, ReceiptJson, Seq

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


FieldErrors = Annotated[
    dict[str, list[str]],
    Format(name="FieldErrors"),
    "With `invalid`: what is wrong with each field, by its path, as in `seats.1.level`.",
]
_WHY_CLOSED = ("answered", "timed-out", "overtaken", "departed", "over")


class ProblemExtras(TypedDict, total=False):
    """The fields that only some problems have."""

    errors: FieldErrors
    rule: Annotated[str, "With `illegal-move`: the id of the rule that forbids it."]
    why: Annotated[str, Format(known=_WHY_CLOSED), "With `decision-closed`."]
    seq: Annotated[Seq, "With `receipt`: the event that it speaks of."]
    receipt: Annotated[
        ReceiptJson,
        "With `illegal-move`, `decision-closed` and `offer-closed`, "
        "and `seat-taken` if you have a seat.",
    ]
    retry_after: Annotated[Positive, "The seconds in `Retry-After`."]
    down: Annotated[list[str], "From /health: the parts that do not answer."]
    warnings: Annotated[list[str], "From /health: Redis settings that risk moves."]


class Problem(Exception):
    """A refused request. `detail` says what to do; `more` holds its code's extra fields."""

    def __init__(self, code: Code, detail: str, **more: Unpack[ProblemExtras]) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.more = more


def invalid(field: str, detail: str) -> Problem:
    """Returns an `invalid` problem about one field."""
    return Problem("invalid", f"{field}: {detail}", errors={field: [detail]})


def used_up(detail: str) -> Problem:
    """Returns the problem for a quota that time does not restore, which has no `retry_after`."""
    return Problem("rate-limited", f"{detail} Waiting will not help.")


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
