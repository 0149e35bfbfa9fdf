"""Asking for a finished match's analysis, and reading it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from flask import Response
from marshmallow import fields

from events.match import Match
from events.problem import Problem
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, parts, reply, signed_in, visitor, without_retries
from service.live import long_polls
from service.routes.requests import NoFields, about, wait_seconds
from workers.bots.analysis_types import Position

routes = Blueprint(
    "analysis", __name__, url_prefix="/v1/matches", description="Where a match was won and lost."
)


@dataclass
class Analysis:
    """Each seat's chances over a finished match, and the moves that clearly cost the most."""

    positions: Annotated[list[Position], "After the deal, and after each move or departure."]
    status: Annotated[Literal["ready", "none"], "`none` only with `optional`."] = "ready"


@dataclass
class PendingAnalysis:
    """An analysis that waits for a worker, or that one is working on."""

    status: Literal["pending"] = "pending"


class AnalysisQuery(StrictSchema):
    wait = wait_seconds("Seconds to hold the request while the analysis is pending.")
    optional = fields.Boolean(
        load_default=False, metadata=about("If nobody has asked for it, reply 200 and not 404.")
    )


@routes.route("/<match_id>/analysis", methods=["POST"])
@signed_in
@without_retries
@routes.arguments(NoFields)
@routes.response(200, Analysis, description="It has been analysed already.")
@routes.response(202, PendingAnalysis)
@refuses("wrong-status")
def request_analysis(_: Json, match_id: str) -> Response:
    """Ask for a finished match's analysis

    A match is analysed once, for everyone who may see it. Only the request that starts that counts
    against the day's budget, so it is safe to send this again.
    """
    hustings, match = parts(), _finished(match_id)
    if found := _ready_or_pending(match):
        return found
    # Those who have asked for fewest today go first, so nobody waits behind another's batch.
    hustings.analyses.request(match.id, place=hustings.limits.count_analysis(caller().player))
    return reply(PendingAnalysis(), 202)


@routes.route("/<match_id>/analysis")
@routes.arguments(AnalysisQuery, location="query")
@routes.response(200, Analysis)
@routes.response(202, PendingAnalysis)
@refuses("wrong-status")
def get_analysis(query: Json, match_id: str) -> Response:
    """Read a finished match's analysis

    It is 404 until somebody has asked for it.
    """
    match = _finished(match_id)
    if query["wait"] and parts().analyses.is_requested(match.id):
        long_polls.wait_for_analysis(match, query["wait"])
        long_polls.require_token()
    if found := _ready_or_pending(match):
        return found
    if query["optional"]:
        return reply(Analysis([], "none"))
    raise Problem("not-found", "The match has no analysis. POST to this path to ask for one.")


def _finished(match_id: str) -> Match:
    match = parts().reader.look(match_id, visitor()).match
    if match.status != "finished":
        detail = f"The match is {match.status}, and only a finished one is analysed."
        raise Problem("wrong-status", detail)
    return match


def _ready_or_pending(match: Match) -> Response | None:
    hustings = parts()
    # Read first, as a worker keeps the analysis and then drops the request.
    requested = hustings.analyses.is_requested(match.id)
    if (positions := hustings.analyses.kept(match)) is None:
        return reply(PendingAnalysis(), 202) if requested else None
    return reply(Analysis(hustings.presenter.positions(match, positions)))
