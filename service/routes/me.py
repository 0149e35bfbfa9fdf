"""The calling player's own things."""

from dataclasses import dataclass
from typing import Annotated

from flask import Response

from games.shapes import Json
from projections import inbox
from service.http.blueprint import Blueprint
from service.http.context import caller, is_arbiter, parts, reply, signed_in
from service.pages import InboxList
from service.routes.players import Profile, profile
from service.routes.requests import PageQuery, cursor

routes = Blueprint("me", __name__, url_prefix="/v1/me", description="The token's own player.")


@dataclass
class Me(Profile):
    """The token's player."""

    arbiter: Annotated[bool, "Whether it may judge disputes."]
    has_password: bool


class InboxQuery(PageQuery):
    cursor = cursor("[0-9]{17}-[0-9a-f]{26}-[a-z]+")


@routes.route("")
@signed_in
@routes.response(200, Me)
def get_me() -> Response:
    """Who I am"""
    has_password = parts().passwords.is_set(player := caller().player)
    return reply(Me(**vars(profile(player)), arbiter=is_arbiter(), has_password=has_password))


@routes.route("/inbox")
@signed_in
@routes.arguments(InboxQuery, location="query")
@routes.response(200, InboxList)
def get_inbox(query: Json) -> Response:
    """What waits for me

    Decisions, soonest first, then offers and invitations. It may lag the log by a moment.
    """
    items = inbox.read(parts().projections, caller().player)
    items = [item for item in items if inbox.place_of(item) > (query["cursor"] or "")]
    page = items[: query["limit"]]
    return reply(InboxList(page, inbox.place_of(page[-1]) if len(items) > len(page) else None))
