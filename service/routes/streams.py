"""Live updates."""

import re

from flask import Response, request

from events.problem import invalid
from games.shapes import Json
from service.http import pacing
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, parts, request_context, signed_in, visitor
from service.live import streams
from service.routes.requests import AsQuery

MEDIA_TYPE = "text/event-stream"
_LAST_EVENT = {
    "in": "header",
    "name": "Last-Event-ID",
    "description": "The `id` of the last event that had one.",
    "schema": {"type": "string", "pattern": "^[0-9]{1,15}$"},
}

routes = Blueprint("streams", __name__, url_prefix="/v1", description="Server-sent events.")
routes.reply_types += [streams.Update, streams.InboxChange]


@routes.route("/matches/<match_id>/stream")
@routes.arguments(AsQuery, location="query")
@routes.response(200, {"type": "string"}, content_type=MEDIA_TYPE)
@routes.doc(parameters=[_LAST_EVENT])
@refuses("forbidden")
def stream_match(query: Json, match_id: str) -> Response:
    """Follow a match

    `event: update` has the `seq` as its `id`, and an `Update` as its data. A new connection starts
    with one at the head. With `Last-Event-ID` it gets every later event, once and in order.
    `event: talk` has a `Message` and `event: look` a `Look`; neither has an id or is sent again.
    Nor is `event: removed`, which has a `Message` whose text has just been removed.
    A comment comes at least every 10 seconds: if none does, connect again.
    """
    last = request.headers.get("Last-Event-ID", "").strip()
    if not re.fullmatch("[0-9]{0,15}", last):
        raise invalid("Last-Event-ID", "Must be the `id` of an earlier `update`.")
    parts().reader.look(match_id, visitor(), query["viewer"])
    after = int(last) if last else None
    return _streamed(
        streams.MatchSource(parts(), match_id, request_context().caller, query["viewer"], after)
    )


@routes.route("/me/stream")
@signed_in
@routes.response(200, {"type": "string"}, content_type=MEDIA_TYPE)
@routes.doc(parameters=[_LAST_EVENT])
def stream_inbox() -> Response:
    """Follow all my matches

    It starts with `event: inbox`, whose data is the whole `InboxList`. Then each `event: match`
    has an `InboxChange`, which replaces that match's items. Each `event: notification` has a
    `Notification` and its `id`. With `Last-Event-ID` you get every later one that is kept; without
    it, only new ones. A comment comes at least every 10 seconds: if none does, connect again.
    """
    # Release 1 ignored the header here, so a value that is no id is still not an error.
    last = re.fullmatch("[0-9]{1,15}", request.headers.get("Last-Event-ID", "").strip())
    return _streamed(streams.InboxSource(parts(), caller().player, int(last[0]) if last else None))


def _streamed(source: streams.Source) -> Response:
    lease = parts().limits.lease_stream(request_context().payer)
    flow = streams.flow(parts(), source, request_context().caller, lease, pacing.current.get())
    # The header keeps nginx from holding events back.
    response = Response(flow, mimetype=MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(lease.release)
    return response
