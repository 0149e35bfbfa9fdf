"""Table talk."""

from flask import Response

from events.commands import talk
from events.notes import Message
from events.problem import Problem, no_such_match
from events.store.event_store import Topic
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, is_arbiter, parts, reply, signed_in, visitor
from service.pages import MessageList, Page
from service.routes.requests import NumberedQuery, free_text

# Removing one message writes all of its match's again, which its author is charged for.
REWRITE_BYTES_PER_MESSAGE = 100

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

    For seated players and a tournament's director, before, during and after play. Whoever may see
    the match can read it. Talk binds nobody, and is not part of the log.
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

    Oldest first. The talk of players whom you have blocked is left out, so read on until `next` is
    null: a page may be short.
    """
    return notes_page(match_id, "talk", query)


@routes.route("/<int:number>", methods=["DELETE"])
@signed_in
@routes.response(204)
@refuses("forbidden")
def remove_message(match_id: str, number: int) -> Response:
    """Remove a message

    For its author, or an arbiter. Its number stays, with an empty `text` and `removed`.
    """
    hustings, player, arbiter = parts(), caller().player, is_arbiter()
    if not hustings.store.is_match_id(match_id):
        raise no_such_match()
    _, count = hustings.referee.log.lengths(match_id, ["talk"])
    found = (
        hustings.side_streams.read(match_id, "talk", number - 1, 1) if 0 < number <= count else []
    )
    # An author who has left a private table can still take back what they said there.
    if not (found and (arbiter or found[0]["player"] == player)):
        hustings.reader.admit(match_id, player)
        if not found:
            raise Problem("not-found", "The match has no message with this number.")
        raise Problem("forbidden", "Only its author or an arbiter can remove a message.")
    if not found[0].get("removed"):
        hustings.clean_ups.remove_message(match_id, number)
        if not arbiter:
            hustings.limits.count_stored(player, count * REWRITE_BYTES_PER_MESSAGE)
    return Response(status=204)


def notes_page(match_id: str, topic: Topic, query: Json) -> Response:
    hustings, after, limit = parts(), query["after"], query["limit"]
    hustings.reader.admit(match_id, visitor())
    found = hustings.side_streams.read(match_id, topic, after, limit + 1)
    following = str(after + limit) if len(found) > limit else None
    page = hustings.blocks.heard_by(visitor(), found[:limit]) if topic == "talk" else found[:limit]
    return reply(Page(hustings.presenter.named(page), following))
