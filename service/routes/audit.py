"""Case files, and the record of what arbiters have looked at."""

from flask import Response

from events.match import Match
from games.protocol import Seat
from games.shapes import Json
from projections.case_file import CaseFile
from projections.viewer import REFEREE, Viewer
from service.http.blueprint import Blueprint, refuses
from service.http.context import is_arbiter, parts, reply, visitor
from service.pages import LookList
from service.routes.requests import AsQuery, NumberedQuery
from service.routes.talk import notes_page

routes = Blueprint(
    "audit", __name__, url_prefix="/v1/matches/<match_id>", description="Case files."
)


@routes.route("/audit/<int:seq>")
@routes.arguments(AsQuery, location="query")
@routes.response(200, CaseFile)
@refuses("forbidden")
def get_case_file(query: Json, match_id: str, seq: int) -> Response:
    """Read the case file of one event

    A part that the viewer may not see is null. Once the match is over nothing is hidden, unless
    `as` names a seat or `spectator`, except that `sent_with` is only ever for that seat and for
    arbiters who have no seat in the match.
    """
    hustings = parts()
    look = hustings.reader.look_back(match_id, visitor(), query["viewer"])
    names = hustings.presenter.seat_names(look.match)
    case = hustings.case_files.open(look, seq, names, _tokens_shown(look.match, query["viewer"]))
    if case.view:
        hustings.presenter.view(case.view, None)
    case.talk = hustings.presenter.named(hustings.blocks.heard_by(visitor(), case.talk))
    return reply(case)


def _tokens_shown(match: Match, wanted: Viewer | None) -> list[Seat]:
    """Returns the seats whose tokens the caller may know of. The end of a match changes nothing."""
    own = match.seat_of(visitor())
    seats = [own] if own is not None else range(len(match.seats) if is_arbiter() else 0)
    return [seat for seat in seats if wanted in (None, REFEREE, seat)]


@routes.route("/looks")
@routes.arguments(NumberedQuery, location="query")
@routes.response(200, LookList)
def list_looks(query: Json, match_id: str) -> Response:
    """List the arbiters' looks during play

    While a dispute is open, an arbiter may see what is hidden. Each such look is listed here.
    """
    return notes_page(match_id, "looks", query)
