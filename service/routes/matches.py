"""Creating, listing and looking at matches."""

from flask import Response
from marshmallow import ValidationError, fields, validate, validates_schema

from events.commands import matches
from games.shapes import Json, StrictBoolean, StrictSchema
from projections import lobby, views
from projections.view_types import View
from projections.viewer import may_see
from service.accounts.tokens import acting
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import (
    caller,
    claim,
    parts,
    reply,
    request_context,
    signed_in,
    tagged,
    visitor,
)
from service.http.storing import charged_as
from service.live import long_polls
from service.pages import MatchList
from service.routes.new_match import NewMatch, terms_of
from service.routes.requests import (
    MATCH_ID,
    PLAYER_ID,
    TAG,
    TOURNAMENT_ID,
    AsQuery,
    Moment,
    PageQuery,
    about,
    cursor,
    from_,
    known_game,
    wait_seconds,
)

routes = Blueprint("matches", __name__, url_prefix="/v1/matches", description="Lobby and views.")


class MatchQuery(PageQuery):
    cursor = cursor("[0-9]{13}-[0-9a-f]{26}")
    game = fields.String(validate=known_game, metadata=about("Of this game."))
    status = fields.String(
        validate=validate.OneOf(["waiting", "playing", "finished", "cancelled"]),
        metadata=about("With this status."),
    )
    player = fields.String(validate=PLAYER_ID, metadata=about("In which this player has a seat."))
    creator = fields.String(validate=PLAYER_ID, metadata=about("Created by this player."))
    opponent = fields.String(
        validate=PLAYER_ID, metadata=about("With `player`: in which this player has a seat too.")
    )
    invited = fields.String(
        validate=PLAYER_ID,
        metadata=about("With an invitation to this player that they have not answered."),
    )
    rated = fields.Boolean(metadata=about("Rated, or not."))
    tournament = fields.String(validate=TOURNAMENT_ID, metadata=about("Part of this tournament."))
    fork_of = fields.String(validate=MATCH_ID, metadata=about("Forked from this match."))
    tag = fields.String(validate=TAG, metadata=about("With this tag."))
    finished_after = Moment(metadata=about("Finished later than this. Orders by finishing time."))
    finished_before = Moment(metadata=about("Finished before this. Orders by finishing time."))
    joinable = fields.Boolean(
        metadata=about("True: a stranger can take a seat, and the table can then start.")
    )

    @validates_schema
    def _opponent_of_a_player(self, query: Json, **_: object) -> None:
        if "opponent" in query and query.get("player") in (None, query["opponent"]):
            raise ValidationError("Give `player` too, and make it another player.", "opponent")


class ViewQuery(AsQuery):
    after = fields.Integer(
        load_default=0, validate=from_(0), metadata=about("The `seq` that you already have.")
    )
    wait = wait_seconds("Seconds to hold the request for a view later than `after`.")
    until = fields.String(
        load_default=None,
        validate=validate.OneOf(["turn"]),
        metadata=about(
            "With `wait`: hold on until that view also has a decision or an offer for you to "
            "answer, or the match is over."
        ),
    )
    at = fields.Integer(
        load_default=None, validate=from_(1), metadata=about("The view as it was at this `seq`.")
    )

    @validates_schema
    def _past_or_future(self, query: Json, **_: object) -> None:
        if query["at"] and query["wait"]:
            raise ValidationError("A past view never changes. Leave out `at` or `wait`.", "wait")


class Rematch(StrictSchema):
    join = StrictBoolean(
        load_default=True,
        metadata=about("False invites you too, so that you can join with entropy of your own."),
    )


@routes.route("", methods=["POST"])
@signed_in
@charged_as("match")
@routes.arguments(NewMatch)
@routes.response(201, View, headers=LOCATION)
@refuses("forbidden")
def create_match(body: Json) -> Response:
    """Create a match

    It starts as soon as every seat is filled, which may be at once.
    """
    hustings, player = parts(), caller().player
    # Looked for first, since a retry can come after its `join_by` has passed.
    if not (match := matches.created_earlier(hustings.commands, claim())):
        terms = terms_of(body, player, hustings.accounts, hustings.store.clock.now())
        match = matches.create_match(hustings.commands, terms, claim())
    return reply(hustings.presenter.own_view(match, player), 201, f"/v1/matches/{match.id}")


@routes.route("/<match_id>/rematch", methods=["POST"])
@signed_in
@charged_as("match")
@routes.arguments(Rematch)
@routes.response(201, View, headers=LOCATION)
@routes.alt_response(200, schema="View", description="It had been asked for already.")
@refuses("forbidden", "wrong-status")
def ask_rematch(body: Json, match_id: str) -> Response:
    """Ask for a rematch

    A finished match has one rematch, whoever asks and however often: the same seats, options and
    clock, with a new seed, and the last winner starting. The other players are invited to join it.
    If it is cancelled, another can be asked for.
    """
    hustings, player = parts(), caller().player
    parent = hustings.reader.look(match_id, player).match
    match, _, fresh = matches.ask_rematch(hustings.commands, parent, player, join=body["join"])
    view = hustings.presenter.own_view(match, player)
    return reply(view, 201, f"/v1/matches/{match.id}") if fresh else reply(view)


@routes.route("")
@routes.arguments(MatchQuery, location="query")
@routes.response(200, MatchList)
def list_matches(query: Json) -> Response:
    """List matches

    Newest first. Your own unlisted and private matches appear when you filter by `player`,
    `creator` or `invited`. Read on until `next` is null: a page of a rare filter may be short.
    """
    place, limit = query.pop("cursor"), query.pop("limit")
    found, following = lobby.page(
        parts().projections, lobby.Filters(**query), visitor(), place, limit
    )
    return reply(MatchList(parts().presenter.summaries(found, visitor()), following))


@routes.route("/<match_id>")
@tagged
@routes.arguments(ViewQuery, location="query")
@routes.response(200, View)
@refuses("forbidden")
def get_view(query: Json, match_id: str) -> Response:
    """Read my view of a match

    Never older than a confirmed write. If `decision` is not null, it is yours to answer.
    """
    read = _view_at_turn if query["wait"] and query["until"] else _view_after
    view = read(match_id, query)
    if query["wait"]:
        long_polls.require_token()
    return reply(parts().presenter.view(view, acting(request_context().caller)))


def _view_after(match_id: str, query: Json) -> View:
    reader, player = parts().reader, visitor()
    view = reader.view(match_id, player, query["viewer"], query["at"])
    if query["wait"] and view["seq"] <= query["after"]:
        long_polls.wait_for_event(match_id, query["after"], query["wait"])
        return reader.view(match_id, player, query["viewer"])
    return view


def _view_at_turn(match_id: str, query: Json) -> View:
    reader, player, wanted = parts().reader, visitor(), query["viewer"]
    with long_polls.watching_turn(match_id) as flag:
        first = reader.look(match_id, player, wanted)
        match = long_polls.wait_for_turn(flag, first.match, query["wait"], query["after"])
    if match is first.match:
        return views.view(match, first.viewer)
    if wanted is None and may_see(view := views.own_view(match, player), player):
        return view
    return reader.view(match_id, player, wanted)
