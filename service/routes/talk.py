"""Table talk."""

from flask import Response

from events.commands import talk
from events.notes import Message
from events.store.event_store import Topic
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, parts, reply, signed_in, visitor
from service.pages import MessageList, Page
from service.routes.requests import NumberedQuery, free_text

routes = Blueprint(
    "talk", __name__, url_prefix="/v1/matches/<match_id>/messages", description="Table talk."
)


class NewMessage(StrictSchema):
    text = free_text("What to say to the table.")


@routes.route("", methods=["POST"])
@signed_in
@routes.arguments(NewMessage)
@routes.response(201, Message)
@refuses("forbidden", "rate-limited")
def send_message(body: Json, match_id: str) -> Response:
    """Say something to the table

    For seated players, before, during and after play. Whoever may see the match can read it.
    Talk binds nobody, and is not part of the log.
    """
    hustings, player = parts(), caller().player
    match = hustings.reader.look(match_id, player).match
    most = hustings.limits.quota(hustings.settings.messages)
    message = talk.send_message(hustings.commands, match, player, body["text"], most, claim())
    return reply(hustings.presenter.named([message])[0], 201)


@routes.route("")
@routes.arguments(NumberedQuery, location="query")
@routes.response(200, MessageList)
def list_messages(query: Json, match_id: str) -> Response:
    """Read the table talk

    Oldest first.
    """
    return notes_page(match_id, "talk", query)


def notes_page(match_id: str, topic: Topic, query: Json) -> Response:
    hustings, after, limit = parts(), query["after"], query["limit"]
    hustings.reader.admit(match_id, visitor())
    found = hustings.side_streams.read(match_id, topic, after, limit + 1)
    following = str(after + limit) if len(found) > limit else None
    return reply(Page(hustings.presenter.named(found[:limit]), following))
