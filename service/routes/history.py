"""A match's log, and the proofs of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from flask import Response
from marshmallow import fields

from events.fields import Format
from events.operations.signing_keys import stored_public_keys
from events.problem import Problem
from events.proof import export, receipts
from events.proof.keyring import KeysUnusable, PublicKey
from games.shapes import Json
from projections import scores
from service.http import pacing
from service.http.blueprint import Blueprint, refuses
from service.http.context import parts, reply, visitor
from service.pages import EventList
from service.routes.requests import AsQuery, NumberedQuery, about, from_

_LINES_PER_STEP = 500

routes = Blueprint("history", __name__, url_prefix="/v1", description="Logs and their proofs.")


@dataclass
class KeySet:
    """The keys that sign receipts, newest first."""

    keys: list[Annotated[Json, Format(schema=PublicKey)]]


class EventQuery(AsQuery, NumberedQuery):
    after = fields.Integer(
        load_default=0, validate=from_(0), metadata=about("Only events later than this `seq`.")
    )


@routes.route("/matches/<match_id>/events")
@routes.arguments(EventQuery, location="query")
@routes.response(200, EventList)
@refuses("forbidden")
def list_events(query: Json, match_id: str) -> Response:
    """Read a match's log

    One item for every `seq`, with only what you may see. Once the match is over, events come
    whole, unless `as` names a seat or `spectator`.
    """
    hustings = parts()
    look = hustings.reader.look_back(match_id, visitor(), query["viewer"])
    after = query["after"]
    last = min(look.match.seq, after + query["limit"])
    events = hustings.presenter.events(look, hustings.referee.log.read(match_id, after + 1, last))
    return reply(EventList(events, str(last) if last < look.match.seq else None))


@routes.route("/matches/<match_id>/scores")
@routes.response(200, scores.Scores)
def get_scores(match_id: str) -> Response:
    """Read the scores over a match

    The game's own public score, as in a result's `standings`.
    """
    match = parts().reader.look(match_id, visitor()).match
    return reply(scores.over_time(parts().referee.log.read(match_id, 1, match.seq)))


@routes.route("/matches/<match_id>/head")
@routes.response(200, "Receipt")
def get_head(match_id: str) -> Response:
    """Get a receipt for the latest event

    It binds the server to the whole log so far, and shows nothing that is hidden.
    """
    match = parts().referee.confirmed(parts().reader.look(match_id, visitor()).match)
    return reply(receipts.for_head(parts().keyring.current, match))


@routes.route("/matches/<match_id>/export")
@routes.response(200, {"type": "string"}, content_type="application/x-ndjson")
@refuses("wrong-status")
def export_match(match_id: str) -> Response:
    """Download a match that is over

    JSON Lines: a header, every event as stored, then a signed head.
    """
    hustings = parts()
    match = hustings.reader.look(match_id, visitor()).match
    if not match.over:
        detail = f"The match is {match.status}. Its log holds hidden cards until it is over."
        raise Problem("wrong-status", detail)
    hustings.referee.confirmed(match)
    events = list(hustings.referee.log.read(match_id, 1, match.seq))
    names = hustings.accounts.names(export.players(match, events))
    key = hustings.keyring.current
    lines = export.lines(match, events, names, key, hustings.keyring.public())
    return download(match.id, lines)


def download(stream_id: str, lines: Iterable[bytes]) -> Response:
    """Returns an export as a file to save."""
    body = b"".join(pacing.paced(lines, _LINES_PER_STEP))
    disposition = {"Content-Disposition": f'attachment; filename="{stream_id}.jsonl"'}
    return Response(body, headers=disposition, content_type="application/x-ndjson")


@routes.route("/keys")
@routes.response(200, KeySet)
def list_keys() -> Response:
    """List the server's public keys

    A JWK set, newest first. Retired keys stay, so that old receipts still verify.
    """
    try:
        return reply(KeySet(parts().keyring.public()))
    except KeysUnusable:
        return reply(KeySet(stored_public_keys(parts().store)))
