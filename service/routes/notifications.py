"""The calling player's notifications."""

from dataclasses import dataclass
from typing import Annotated

from flask import Response
from marshmallow import fields, validate

from games.shapes import Json
from service.http.blueprint import Blueprint
from service.http.context import caller, parts, reply, signed_in
from service.live import long_polls
from service.pages import Page
from service.routes.requests import NumberedQuery, about, from_, wait_seconds
from workers.notifications.notice import Notification
from workers.notifications.store import MOST_KEPT

routes = Blueprint(
    "notifications",
    __name__,
    url_prefix="/v1/me/notifications",
    description="All that a player would want to hear of, in one list.",
)


class NotificationQuery(NumberedQuery):
    after = fields.Integer(
        load_default=0, validate=from_(0), metadata=about("The last `id` that you have.")
    )
    last = fields.Integer(
        validate=validate.Range(1, MOST_KEPT),
        metadata=about("Leave out all but this many, the newest."),
    )
    wait = wait_seconds("Seconds to hold the request, until there is one after `after`.")


@dataclass
class NotificationList(Page[Notification]):
    """Notifications, oldest first."""

    missed: Annotated[
        bool, "True if `after` is older than what is kept. Read /v1/me/inbox to catch up."
    ] = False


@routes.route("")
@signed_in
@routes.arguments(NotificationQuery, location="query")
@routes.response(200, NotificationList)
def list_notifications(query: Json) -> Response:
    """Read my notifications

    Oldest first. They are kept for 30 days, up to 1,000 a player. A new `turn`, `offer` or `talk`
    replaces that match's last one, and a `turn` or `offer` that was answered at once is left out.
    """
    player, after, limit = caller().player, query["after"], query["limit"]
    if query["wait"]:
        long_polls.wait_for_notification(player, after, query["wait"])
    if "last" in query:
        after = max(after, parts().notifications.latest(player, before=query["last"]))
    found = parts().notifications.read(player, after, limit + 1)
    if query["wait"]:
        long_polls.require_token()
    page = found.items[:limit]
    following = str(page[-1]["id"] if page else found.last) if found.more else None
    return reply(NotificationList(page, following, found.missed))
