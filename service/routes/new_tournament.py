"""The request that creates a tournament, and the terms that it asks for."""

from typing import get_args

from marshmallow import fields, validate

from events.problem import invalid
from events.times import stamp
from events.tournament.terms import (
    LONGEST_WAIT_MS,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    TournamentFormat,
    TournamentTerms,
)
from games.shapes import Json, StrictInteger
from service.accounts import names
from service.accounts.players import GONE, Accounts
from service.routes.conditions import YEAR_SECONDS, ConditionsRequest, conditions_of
from service.routes.requests import PLAYER_ID, Moment, about, from_

LONGEST_NAME = 100
# However quick the clock, people need this long to notice a pairing.
SHORTEST_DEFAULT_JOIN_SECONDS = 300


class NewTournament(ConditionsRequest):
    name = fields.String(
        required=True,
        validate=validate.Length(1, LONGEST_NAME),
        metadata=about("Public, and part of its log for good."),
    )
    format = fields.String(
        required=True,
        validate=validate.OneOf(get_args(TournamentFormat)),
        metadata=about("Both are played at tables of two."),
    )
    rounds = StrictInteger(
        load_default=None,
        validate=from_(1, max(MOST_ROUNDS.values())),
        metadata=about(
            f"For a Swiss: at most {MOST_ROUNDS['swiss']}, and cut to those of a round robin; if "
            "left out, enough to leave one entrant unbeaten. For a round robin: if left out, "
            "everyone meets once; with more, they meet again with the seats changed."
        ),
    )
    starts_at = Moment(
        load_default=None,
        metadata=about("When it starts by itself. At most a year ahead. `/start` works sooner."),
    )
    join_seconds = StrictInteger(
        load_default=None,
        validate=from_(1, YEAR_SECONDS),
        metadata=about(
            "How long a paired player has to join the match. If left out, `clock.move_seconds`, "
            f"and at least {SHORTEST_DEFAULT_JOIN_SECONDS}."
        ),
    )
    invited = fields.List(
        fields.String(validate=PLAYER_ID),
        load_default=None,
        validate=validate.Length(1, max(MOST_ENTRANTS.values())),
        metadata=about("Only these players, and you, can enter. If left out, anyone can."),
    )


def terms_of(body: Json, director: str, accounts: Accounts, now: int) -> TournamentTerms:
    """Returns the terms that a request asks for. Raises a Problem if they cannot be met."""
    starts_at, invited = body["starts_at"], body["invited"]
    if starts_at is not None and not now < starts_at <= now + LONGEST_WAIT_MS:
        raise invalid("starts_at", f"Must be within a year from now, which is {stamp(now)}.")
    if (body["rounds"] or 0) > (most := MOST_ROUNDS[body["format"]]):
        raise invalid("rounds", f"This format has at most {most} rounds.")
    for number, player in enumerate(invited or ()):
        if accounts.account(player).status in GONE:
            raise invalid(f"invited.{number}", "There is no such player.")
    conditions = conditions_of(body, seats=2)
    usual_seconds = max(conditions.clock.move_seconds, SHORTEST_DEFAULT_JOIN_SECONDS)
    return TournamentTerms(
        **vars(conditions),
        name=names.checked(body["name"], LONGEST_NAME),
        director=director,
        format=body["format"],
        rounds=body["rounds"],
        starts_at=starts_at and stamp(starts_at),
        invited=invited and list(dict.fromkeys(invited)),
        join_seconds=body["join_seconds"] or usual_seconds,
    )
