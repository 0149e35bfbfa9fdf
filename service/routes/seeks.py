"""Seeks: asking to be matched with whoever wants the same."""

import secrets
from dataclasses import dataclass

from flask import Response
from marshmallow import fields

from events.problem import Problem
from events.store.seeks.seek import Seek
from games.shapes import Json, StrictInteger, StrictSchema
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import caller, claim, parts, reply, signed_in
from service.http.storing import charged_as
from service.live import long_polls
from service.pages import Page
from service.routes.conditions import ConditionsRequest, conditions_of
from service.routes.requests import PLAYER_ID, PageQuery, about, cursor, known_game, wait_seconds
from service.seek_views import SeekView, seek_views, status_of

# A page gives up after looking at this many seeks, and its cursor says where to go on.
_MOST_LOOKED_AT = 1000

routes = Blueprint("seeks", __name__, url_prefix="/v1/seeks", description="Finding opponents.")


class NewSeek(ConditionsRequest):
    seats = StrictInteger(load_default=2, metadata=about("How many players, you included."))


class SeekListQuery(PageQuery):
    cursor = cursor("[0-9]{13}-[0-9a-f]{26}")
    game = fields.String(load_default=None, validate=known_game, metadata=about("Of this game."))
    player = fields.String(load_default=None, validate=PLAYER_ID, metadata=about("This player's."))


class SeekQuery(StrictSchema):
    wait = wait_seconds("Seconds to hold the request while the seek is open. It keeps it alive.")


@dataclass
class SeekList(Page[SeekView]):
    """Open seeks, oldest first."""


@routes.route("", methods=["POST"])
@signed_in
@charged_as("match")
@routes.arguments(NewSeek)
@routes.response(201, SeekView, headers=LOCATION)
def create_seek(body: Json) -> Response:
    """Seek opponents

    Seeks on the same terms are matched, near ratings first, and the reply may already say
    `matched`. Until it does, read the seek with `wait`, or it expires. Then join its `match` by
    that match's `join_by`. If you do and another player does not, your seek is `open` again.
    """
    hustings, player, claimed = parts(), caller().player, claim()
    matchmaker = hustings.matchmaker
    seek_id = claimed.match_id if claimed else secrets.token_hex(13)
    if claimed and claimed.resumed and (seek := matchmaker.seeks.get(seek_id, confirmed=True)):
        seek = matchmaker.up_to_date(seek)
    else:
        conditions = conditions_of(body, body["seats"])
        hustings.limits.count_match(player)
        rating = hustings.ratings.points(conditions.game, player)
        seek = matchmaker.open(seek_id, player, rating, conditions, body["seats"])
    [view] = seek_views(hustings.presenter, [seek])
    return reply(view, 201, f"/v1/seeks/{seek_id}")


@routes.route("")
@routes.arguments(SeekListQuery, location="query")
@routes.response(200, SeekList)
def list_seeks(query: Json) -> Response:
    """List open seeks

    Oldest first. To meet one, seek on the same terms. Read on until `next` is null.
    """
    seeks, game, limit = parts().matchmaker.seeks, query["game"], query["limit"]
    most = _MOST_LOOKED_AT if game else limit + 1
    tickets = seeks.open(query["player"], query["cursor"], most)
    fitting = [
        seek
        for seek in seeks.read([ticket.id for ticket in tickets])
        if seek.state.stage == "open" and game in (None, seek.conditions.game)
    ]
    following = tickets[-1].place if len(tickets) == most else None
    if len(fitting) > limit:
        following = fitting[limit - 1].ticket.place
    return reply(SeekList(seek_views(parts().presenter, fitting[:limit]), following))


@routes.route("/<seek_id>")
@signed_in
@routes.arguments(SeekQuery, location="query")
@routes.response(200, SeekView)
def get_seek(query: Json, seek_id: str) -> Response:
    """Read my seek

    With `wait`, the reply is held until the seek is no longer `open`. By default a seek expires
    a minute after the end of its last wait. It can be read for a day after it has ended.
    """
    matchmaker = parts().matchmaker
    seek = matchmaker.up_to_date(_own_seek(seek_id))
    if query["wait"] and status_of(seek) == "open":
        matchmaker.keep_alive(seek, query["wait"])
        seek = matchmaker.up_to_date(long_polls.wait_for_seek(seek, query["wait"]))
        long_polls.require_token()
    [view] = seek_views(parts().presenter, [seek])
    return reply(view)


@routes.route("/<seek_id>", methods=["DELETE"])
@signed_in
@charged_as("play")
@routes.response(204)
@refuses("wrong-status")
def withdraw_seek(seek_id: str) -> Response:
    """Withdraw my seek

    After a 204 it is never matched. A 409 says that it was matched first. A seek that has already
    been withdrawn, or has expired, stays as it is.
    """
    stage, table = parts().matchmaker.withdraw(_own_seek(seek_id)).state
    if stage in ("open", "taken"):
        raise Problem("unavailable", "The seek is being matched just now. Send this again.")
    if table:
        detail = f"The seek has been matched. Its match is {table.match}, which you may leave."
        raise Problem("wrong-status", detail)
    return Response(status=204)


def _own_seek(seek_id: str) -> Seek:
    hustings = parts()
    seek = hustings.matchmaker.seeks.get(seek_id) if hustings.store.is_match_id(seek_id) else None
    if not (seek and seek.ticket.player == caller().player):
        raise Problem("not-found", "You have no seek with this id, or it ended over a day ago.")
    return seek
