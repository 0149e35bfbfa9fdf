"""Fields that several requests share."""

import re
from datetime import UTC
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from events.times import since_epoch
from games import registry
from games.shapes import LARGEST_INTEGER, StrictInteger, StrictSchema
from projections.viewer import REFEREE, SPECTATOR, Viewer

DEFAULT_LIMIT, LARGEST_LIMIT = 50, 500
LONGEST_TEXT = 2000
LONGEST_WAIT = 60


def about(description: str, **more: Any) -> dict[str, Any]:
    """A field's metadata, for the spec."""
    return {"description": description, **more}


class Matching(validate.Regexp):
    """The whole text must match. Python's `$` alone would let a final newline through."""

    def __init__(self, pattern: str, wanted: str) -> None:
        super().__init__(f"^{pattern}$", error=f"Must be {wanted}.")

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


HEX_32_BYTES = Matching("[0-9a-fA-F]{64}", "64 hex digits")
PLAYER_ID = Matching("[0-9a-f]{20}", "a player's id, which /v1/players?name= finds")
MATCH_ID = Matching("[0-9a-f]{26}", "a match's id")
TOURNAMENT_ID = Matching("[0-9a-f]{26}", "a tournament's id")
TAG = Matching("[a-z0-9-]{1,32}", "1 to 32 of a-z, 0-9 and the hyphen")


def from_(lowest: int, highest: int = LARGEST_INTEGER) -> validate.Range:
    return validate.Range(lowest, highest)


def wait_seconds(description: str) -> fields.Float:
    """The `wait` of a long poll."""
    return fields.Float(
        load_default=0, validate=from_(0, LONGEST_WAIT), metadata=about(description)
    )


def known_game(key: str) -> None:
    try:
        registry.versions(key)
    except registry.UnknownGame as error:
        raise ValidationError(str(error)) from error


class ViewerField(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        viewer: Viewer = value
        if value in (SPECTATOR, REFEREE):
            return viewer
        if re.fullmatch("[0-9]{1,3}", value):
            return int(value)
        raise ValidationError("Must be a seat's number, `spectator` or `referee`.")


class Moment(fields.AwareDateTime):
    """Loads as milliseconds. A `+` that was not escaped arrives as a space."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(default_timezone=UTC, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, str):
            raise ValidationError("Must be a time as text, as in 2026-03-01T12:00:00Z.")
        mended = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:\d\d)$", r"\1+\2", value)
        return since_epoch(super()._deserialize(mended, attr, data, **kwargs))


class AsQuery(StrictSchema):
    viewer = ViewerField(
        data_key="as",
        load_default=None,
        metadata=about(
            "Whose eyes to use: a seat's number, `spectator` or `referee`. During play, only "
            "your own seat and `spectator` are open.",
            pattern="^([0-9]{1,3}|spectator|referee)$",
        ),
    )


class PageQuery(StrictSchema):
    limit = fields.Integer(
        load_default=DEFAULT_LIMIT,
        validate=from_(1, LARGEST_LIMIT),
        metadata=about("The most items to give."),
    )


def cursor(pattern: str) -> fields.String:
    return fields.String(
        load_default=None,
        validate=Matching(pattern, "the `next` of an earlier page of this list"),
        metadata=about("The `next` of the page before."),
    )


class NumberedQuery(PageQuery):
    """Loads with the cursor folded into `after`."""

    cursor = cursor("[0-9]{1,15}")
    after = fields.Integer(
        load_default=0, validate=from_(0), metadata=about("Only items with a higher number.")
    )

    @post_load
    def _from_the_later(self, query: dict[str, Any], **_: object) -> dict[str, Any]:
        return query | {"after": max(query["after"], int(query["cursor"] or 0))}


def free_text(description: str) -> fields.String:
    """Free text from a player."""
    return fields.String(
        required=True,
        validate=[validate.Length(1, LONGEST_TEXT), _not_blank],
        metadata=about(description),
    )


def _not_blank(text: str) -> None:
    if text.isspace():
        raise ValidationError("Must not be blank.")


class SignedRequest(StrictSchema):
    """Only a seat that joined with a `signing_key` sends these, and it always does."""

    seen = StrictInteger(
        load_default=None,
        validate=from_(1),
        metadata=about("The `seq` of a view no older than your last move or proposal."),
    )
    signature = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata=about(
            "If you joined with a `signing_key`: Ed25519, in unpadded base64url, over the RFC 8785 "
            "form of `{match, seat, seen, decision, move}`. `decision` is null if none is "
            'answered. `move` is the move as you send it, `"resign"`, or the proposal\'s `kind`.'
        ),
    )


class NoFields(StrictSchema):
    """A request that takes no body, or an empty object."""
