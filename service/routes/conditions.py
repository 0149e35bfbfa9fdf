"""What matches, seeks and tournaments all ask for: a game, its options, a clock, and `rated`."""

from marshmallow import ValidationError, fields

from events.match.terms import DAY_SECONDS, Clock, Conditions
from events.problem import invalid, misshapen
from games import registry
from games.codec import encode
from games.protocol import BadSetup
from games.shapes import Json, StrictBoolean, StrictInteger, StrictSchema, load_options
from service.routes.requests import about, from_, known_game

YEAR_SECONDS = 365 * DAY_SECONDS


class ClockRequest(StrictSchema):
    move_seconds = StrictInteger(
        load_default=DAY_SECONDS,
        validate=from_(1, YEAR_SECONDS),
        metadata=about("For each decision."),
    )
    reaction_seconds = StrictInteger(
        validate=from_(1, YEAR_SECONDS),
        metadata=about("For each decision out of turn; `move_seconds` if left out."),
    )
    bank_seconds = StrictInteger(
        load_default=0,
        validate=from_(0, YEAR_SECONDS),
        metadata=about("Each player's spare time, for the whole match."),
    )
    forfeit_after = StrictInteger(
        load_default=Clock.forfeit_after,
        allow_none=True,
        validate=from_(1, YEAR_SECONDS),
        metadata=about("This many timeouts in a row on its own turn forfeit a seat. Null: never."),
    )


class ConditionsRequest(StrictSchema):
    game = fields.String(required=True, validate=known_game, metadata=about("From /v1/games."))
    options = fields.Dict(load_default=dict, metadata=about("The game's own options."))
    clock = fields.Nested(ClockRequest, metadata=about("A day for each decision, if left out."))
    rated = StrictBoolean(load_default=False, metadata=about("Whether play counts for ratings."))


def clock_of(body: Json) -> Clock:
    """Returns the `clock` that a request asks for, with every default filled in."""
    clock = body.get("clock") or ClockRequest().load({})
    return Clock(**{"reaction_seconds": clock["move_seconds"], **clock})


def conditions_of(body: Json, seats: int, rules_version: int | None = None) -> Conditions:
    """Returns what a `ConditionsRequest` asks for, with every default filled in.

    Raises a Problem if the game cannot be played with those options at a table of that many seats.
    """
    try:
        game = registry.find(body["game"], rules_version)
        options = load_options(game, body["options"])
        game.check(seats, options)
    except registry.UnknownGame as error:
        raise invalid("rules_version", str(error)) from error
    except ValidationError as error:
        raise misshapen(error, "options") from error
    except BadSetup as error:
        raise invalid(error.field, error.detail) from error
    return Conditions(
        game=game.key,
        rules_version=game.version,
        options=encode(options).data,
        clock=clock_of(body),
        rated=body["rated"],
    )
