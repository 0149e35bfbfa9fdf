"""The request that creates a match, and the terms that it asks for."""

from marshmallow import ValidationError, fields, validate, validates_schema

from events.match.terms import BOT_LEVELS, SeatPlan, Terms
from events.problem import invalid
from events.times import stamp
from games import registry
from games.shapes import Json, StrictBoolean, StrictInteger, StrictSchema
from service.accounts.players import GONE, Accounts
from service.routes.conditions import YEAR_SECONDS, ConditionsRequest, conditions_of
from service.routes.requests import HEX_32_BYTES, PLAYER_ID, TAG, Moment, about, from_
from workers.bots.defaults import DEFAULT_LEVEL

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
        validate=validate.OneOf(list(BOT_LEVELS)),
        metadata=about(f"A bot's strength; `{DEFAULT_LEVEL}` if left out."),
    )

    @validates_schema
    def _fits_its_kind(self, seat: Json, **_: object) -> None:
        for name, kind in _ONLY_FOR.items():
            if name in seat and seat["kind"] != kind:
                raise ValidationError(f"Only a seat of kind `{kind}` takes this.", name)
        if seat["kind"] == "invite" and "player" not in seat:
            raise ValidationError("An invitation needs the player's id.", "player")


class TableRequest(StrictSchema):
    seats = fields.List(
        fields.Nested(SeatRequest),
        required=True,
        validate=validate.Length(max=16),
        metadata=about("In order of play."),
    )
    tags = fields.List(
        fields.String(validate=TAG),
        load_default=list,
        validate=validate.Length(max=MOST_TAGS),
        metadata=about("For finding the match in lists."),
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


class NewMatch(TableRequest, ConditionsRequest):
    visibility = fields.String(
        load_default="public",
        validate=validate.OneOf(["public", "unlisted", "private"]),
        metadata=about(
            "`public` is listed; `unlisted` is open to whoever has the id; `private` is only "
            "for its creator, its seats and those invited."
        ),
    )
    bot_delay_ms = StrictInteger(
        load_default=0,
        validate=from_(0, 1000 * YEAR_SECONDS),
        metadata=about("How long bots wait, so that people can follow; at most half their time."),
    )
    first_seat = StrictInteger(
        load_default=None, validate=from_(0), metadata=about("Drawn by chance, if left out.")
    )
    rules_version = StrictInteger(
        load_default=None, validate=from_(1), metadata=about("The newest, if left out.")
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
    chosen = table_terms(body, now)
    seats = seats_of(body, creator, body["visibility"], accounts)
    terms = conditions_of(body, len(seats), body["rules_version"]).terms(
        seats, creator, visibility=body["visibility"], first_seat=body["first_seat"], **chosen
    )
    if (terms.first_seat or 0) >= len(seats):
        raise invalid("first_seat", f"The seats are 0 to {len(seats) - 1}.")
    if terms.rated and (cause := _why_unrated(terms)):
        raise invalid("rated", f"A rated match cannot {cause}.")
    return terms


def table_terms(body: Json, now: int) -> Json:
    """Returns the terms in a `TableRequest` but its seats, and any `bot_delay_ms`."""
    join_by = body["join_by"]
    if join_by is not None and not now < join_by <= now + 1000 * YEAR_SECONDS:
        raise invalid("join_by", f"Must be within a year from now, which is {stamp(now)}.")
    return {
        "seed": body["seed"] and body["seed"].lower(),
        "tags": list(dict.fromkeys(body["tags"])),
        "join_by": join_by and stamp(join_by),
    } | ({"bot_delay_ms": body["bot_delay_ms"]} if "bot_delay_ms" in body else {})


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


def seats_of(body: Json, creator: str, visibility: str, accounts: Accounts) -> list[SeatPlan]:
    """Returns the seats in a `TableRequest`. Raises `invalid` if they cannot be filled as asked."""
    seats = [_plan(seat, creator) for seat in body["seats"]]
    players = [seat.player for seat in seats]
    for number, seat in enumerate(seats):
        if seat.kind == "invite" and accounts.account(str(seat.player)).status in GONE:
            raise invalid(f"seats.{number}.player", "There is no such player.")
        if seat.player and seat.player in players[:number]:
            raise invalid("seats", f"A player holds at most one seat; seat {number} is a second.")
        if seat.kind == "open" and visibility == "private":
            raise invalid("seats", "A private match has no `open` seat. Use `invite` or `link`.")
    return seats
