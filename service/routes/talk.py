"""Table talk."""

from flask import Response

from events.problem import Problem
from events.store.side_streams import Topic
from events.times import stamp
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, claim, listing, parts, reply, signed_in, visitor
from service.routes.requests import NumberedQuery, free_text

routes = Blueprint(
    "talk", __name__, url_prefix="/v1/matches/<match_id>/messages", description="Table talk."
)


class NewMessage(StrictSchema):
    text = free_text("What to say to the table.")


@routes.route("", methods=["POST"])
@signed_in
@routes.arguments(NewMessage)
@routes.response(201, "Message")
@refuses("forbidden", "rate-limited")
def send_message(body: Json, match_id: str) -> Response:
    """Say something to the table

    For seated players, before, during and after play. Whoever may see the match can read it.
    Talk binds nobody, and is not part of the log.
    """
    hustings, player = parts(), caller().player
    match, seat = hustings.reader.look(match_id, player)
    if not isinstance(seat, int):
        raise Problem("forbidden", "Only a seated player can talk at the table.")
    message = {
        "seq": match.seq,
        "at": stamp(hustings.referee.log.now(match_id)),
        "seat": seat,
        "player": player,
        "text": body["text"],
    }
    most, claimed = hustings.limits.quota(hustings.settings.messages), claim()
    number = hustings.side_streams.add(
        match_id, "talk", message, player, most, claimed.match_id if claimed else None
    )
    if number is None:
        detail = f"A player has at most {most} messages in a match."
        raise Problem("rate-limited", detail, retry_after=3600)
    return reply(
        hustings.presenter.named(hustings.side_streams.read(match_id, "talk", number - 1, 1))[0],
        201,
    )


@routes.route("")
@routes.arguments(NumberedQuery, location="query")
@routes.response(200, "MessageList")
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
    return listing(hustings.presenter.named(found[:limit]), following)
