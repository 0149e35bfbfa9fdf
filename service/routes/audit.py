"""Case files, and the record of what arbiters have looked at."""

from flask import Response

from games.shapes import Json
from projections.case_file import CaseFile
from service.http.blueprint import Blueprint, refuses
from service.http.context import parts, reply, visitor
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
    `as` names a seat or `spectator`.
    """
    hustings = parts()
    look = hustings.reader.look_back(match_id, visitor(), query["viewer"])
    case = hustings.case_files.open(look, seq, hustings.presenter.seat_names(look.match))
    if case.view:
        hustings.presenter.view(case.view, None)
    hustings.presenter.named(case.talk)
    return reply(case)


@routes.route("/looks")
@routes.arguments(NumberedQuery, location="query")
@routes.response(200, LookList)
def list_looks(query: Json, match_id: str) -> Response:
    """List the arbiters' looks during play

    While a dispute is open, an arbiter may see what is hidden. Each such look is listed here.
    """
    return notes_page(match_id, "looks", query)
