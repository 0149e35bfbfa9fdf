"""The request that creates a match, and the terms that it asks for."""

from marshmallow import ValidationError, fields, validate, validates_schema

from events.match.terms import DAY_SECONDS, Clock, SeatPlan, Terms, agree
from events.problem import invalid, misshapen
from events.times import stamp
from games import registry
from games.protocol import BadSetup
from games.shapes import Json, StrictBoolean, StrictInteger, StrictSchema
from service.accounts.players import GONE, Accounts
from service.routes.requests import HEX_32_BYTES, PLAYER_ID, TAG, Moment, about, from_, known_game
from workers.bots.levels import DEFAULT_LEVEL, LEVELS

YEAR_SECONDS = 365 * DAY_SECONDS
MOST_TAGS = 10
_ONLY_FOR = {"player": "invite", "level": "bot"}


class SeatRequest(StrictSchema):
    kind = fields.String(
        required=True,
        validate=validate.OneOf(["me", "open", "invite", "link", "bot"]),
        metadata=about(
            "`me` seats you at once; `open` is for anyone; `invite` is kept for `player`; "
            "`link` gives you a one-use code to pass on; `bot` is played by the server."
        ),
    )
    player = fields.String(validate=PLAYER_ID, metadata=about("Whom to invite."))
    level = fields.String(
        validate=validate.OneOf(list(LEVELS)),
        metadata=about(f"A bot's strength; `{DEFAULT_LEVEL}` if left out."),
    )

    @validates_schema
    def _fits_its_kind(self, seat: Json, **_: object) -> None:
        for name, kind in _ONLY_FOR.items():
            if name in seat and seat["kind"] != kind:
                raise ValidationError(f"Only a seat of kind `{kind}` takes this.", name)
        if seat["kind"] == "invite" and "player" not in seat:
            raise ValidationError("An invitation needs the player's id.", "player")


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


class NewMatch(StrictSchema):
    game = fields.String(required=True, validate=known_game, metadata=about("From /v1/games."))
    seats = fields.List(
        fields.Nested(SeatRequest),
        required=True,
        validate=validate.Length(max=16),
        metadata=about("In order of play."),
    )
    options = fields.Dict(load_default=dict, metadata=about("The game's own options."))
    visibility = fields.String(
        load_default="public",
        validate=validate.OneOf(["public", "unlisted", "private"]),
        metadata=about(
            "`public` is listed; `unlisted` is open to whoever has the id; `private` is only "
            "for its creator, its seats and those invited."
        ),
    )
    clock = fields.Nested(ClockRequest, metadata=about("A day for each decision, if left out."))
    bot_delay_ms = StrictInteger(
        load_default=0,
        validate=from_(0, 1000 * YEAR_SECONDS),
        metadata=about("How long bots wait, so that people can follow; at most half their time."),
    )
    tags = fields.List(
        fields.String(validate=TAG),
        load_default=list,
        validate=validate.Length(max=MOST_TAGS),
        metadata=about("For finding the match in lists."),
    )
    first_seat = StrictInteger(
        load_default=None, validate=from_(0), metadata=about("Drawn by chance, if left out.")
    )
    rules_version = StrictInteger(
        load_default=None, validate=from_(1), metadata=about("The newest, if left out.")
    )
    join_by = Moment(
        load_default=None,
        metadata=about(
            "If the match still waits then, the server cancels it. At most a year ahead. "
            "If left out, the server's own limit applies: by default, 30 days."
        ),
    )
    seed = fields.String(
        load_default=None,
        validate=HEX_32_BYTES,
        metadata=about("Fixes the chance, and marks the match `practice`."),
    )
    rated = StrictBoolean(
        load_default=False,
        metadata=about(
            "Only for a public match on the newest rules, with no `bot` seat, `seed` or "
            "`first_seat`."
        ),
    )


def terms_of(body: Json, creator: str, accounts: Accounts, now: int) -> Terms:
    """Returns the terms that a request asks for. Raises a Problem if they cannot be met."""
    join_by = body["join_by"]
    if join_by is not None and not now < join_by <= now + 1000 * YEAR_SECONDS:
        raise invalid("join_by", f"Must be within a year from now, which is {stamp(now)}.")
    seats = [_plan(seat, creator) for seat in body["seats"]]
    _check_seats(seats, body["visibility"], accounts)
    clock = body.get("clock") or ClockRequest().load({})
    try:
        terms = agree(
            registry.find(body["game"], body["rules_version"]),
            seats,
            creator,
            options=body["options"],
            seed=body["seed"] and body["seed"].lower(),
            clock=Clock(**{"reaction_seconds": clock["move_seconds"], **clock}),
            visibility=body["visibility"],
            bot_delay_ms=body["bot_delay_ms"],
            tags=list(dict.fromkeys(body["tags"])),
            first_seat=body["first_seat"],
            join_by=join_by and stamp(join_by),
            rated=body["rated"],
        )
    except registry.UnknownGame as error:
        raise invalid("rules_version", str(error)) from error
    except ValidationError as error:
        raise misshapen(error, "options") from error
    except BadSetup as error:
        raise invalid(error.field, error.detail) from error
    if (terms.first_seat or 0) >= len(seats):
        raise invalid("first_seat", f"The seats are 0 to {len(seats) - 1}.")
    if terms.rated and (cause := _why_unrated(terms)):
        raise invalid("rated", f"A rated match cannot {cause}.")
    return terms


def _why_unrated(terms: Terms) -> str | None:
    causes = {
        f"be {terms.visibility}": terms.visibility != "public",
        "use older rules": terms.rules() is not registry.find(terms.game),
        "have a `bot` seat": any(seat.kind == "bot" for seat in terms.seats),
        "have a `seed`": terms.practice,
        "have a `first_seat`": terms.first_seat is not None,
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def _plan(seat: Json, creator: str) -> SeatPlan:
    if seat["kind"] == "bot":
        return SeatPlan("bot", level=seat.get("level", DEFAULT_LEVEL))
    return SeatPlan(seat["kind"], creator if seat["kind"] == "me" else seat.get("player"))


def _check_seats(seats: list[SeatPlan], visibility: str, accounts: Accounts) -> None:
    players = [seat.player for seat in seats]
    for number, seat in enumerate(seats):
        if seat.kind == "invite" and accounts.account(str(seat.player)).status in GONE:
            raise invalid(f"seats.{number}.player", "There is no such player.")
        if seat.player and seat.player in players[:number]:
            raise invalid("seats", f"A player holds at most one seat; seat {number} is a second.")
        if seat.kind == "open" and visibility == "private":
            raise invalid("seats", "A private match has no `open` seat. Use `invite` or `link`.")
