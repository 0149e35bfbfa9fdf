"""Playing on from a position of a finished match."""

from flask import Response
from marshmallow import fields

from events.commands import matches
from events.match import Match, fork
from events.problem import Problem, invalid
from games.shapes import Json, StrictInteger
from projections import views
from projections.view_types import View
from projections.viewer import may_see
from service.http import pacing
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import caller, claim, parts, reply, signed_in
from service.http.storing import charged_as
from service.routes.conditions import YEAR_SECONDS, ClockRequest, clock_of
from service.routes.new_match import TableRequest, seats_of, table_terms
from service.routes.requests import about, from_

routes = Blueprint(
    "forks", __name__, url_prefix="/v1/matches", description="Playing on from a past position."
)


class NewFork(TableRequest):
    at = StrictInteger(
        required=True,
        validate=from_(1),
        metadata=about("The `seq` after which to play on. To change event N, send N - 1."),
    )
    clock = fields.Nested(ClockRequest, metadata=about("The parent's, if left out."))
    bot_delay_ms = StrictInteger(
        validate=from_(0, 1000 * YEAR_SECONDS),
        metadata=about("How long bots wait. The parent's, if left out."),
    )


@routes.route("/<match_id>/forks", methods=["POST"])
@signed_in
@charged_as("match")
@routes.arguments(NewFork)
@routes.response(201, View, headers=LOCATION)
@refuses("forbidden", "wrong-status")
def create_fork(body: Json, match_id: str) -> Response:
    """Fork a finished match

    Creates a practice match that starts where this one stood at `at`, with the same hands and the
    same order of the decks. Dice and later shuffles come from a new seed. It has as many `seats` as
    its parent, and the same rules, options and visibility.
    """
    hustings, player = parts(), caller().player
    match = matches.created_earlier(hustings.commands, claim()) or _fork(body, match_id, player)
    return reply(hustings.presenter.own_view(match, player), 201, f"/v1/matches/{match.id}")


def _fork(body: Json, parent_id: str, player: str) -> Match:
    hustings, at = parts(), body["at"]
    parent = hustings.reader.look(parent_id, player).match
    if not may_see(views.summary(parent), player):
        raise Problem("forbidden", "A dispute lets you read this private match, but not fork it.")
    fork.require_position(parent, at)
    if len(body["seats"]) != len(parent.seats):
        raise invalid("seats", f"The match has {len(parent.seats)} seats, so give as many.")
    seats = seats_of(body, player, parent.terms.visibility, hustings.accounts)
    chosen = table_terms(body, hustings.store.clock.now())
    chosen |= {"clock": clock_of(body)} if "clock" in body else {}
    # If a failover lost the parent's end, the fork would show the cards of a match in play.
    hustings.referee.confirmed(parent)
    history = fork.history_of(parent, hustings.referee.log.read(parent_id, 1, at))
    terms = fork.fork_terms(parent, at, history, seats, player, **chosen)
    pacing.pause()
    match = matches.create_match(hustings.commands, terms, claim(), history)
    hustings.limits.count_history(player, len(history))
    return match
