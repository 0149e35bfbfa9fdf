"""Disputes, and arbiters' rulings."""

from typing import get_args

from flask import Response
from marshmallow import fields, validate

from events.commands import disputes as commands
from events.match import Match
from events.match.disputes import named_by, no_such_dispute
from events.match.event_types.disputes import Dispute, Remedy, Verdict
from events.problem import Problem
from games.shapes import Json, StrictInteger, StrictSchema
from projections import disputes, views
from projections.disputes import DisputeView, Outline
from projections.view_types import Summary
from projections.viewer import may_see
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import caller, claim, is_arbiter, parts, reply, signed_in, visitor
from service.pages import DisputeList
from service.routes.requests import NumberedQuery, PageQuery, about, cursor, free_text, from_

MOST_RECEIPTS = 20

routes = Blueprint("disputes", __name__, url_prefix="/v1", description="Disputes and rulings.")


class NewDispute(StrictSchema):
    seq = StrictInteger(required=True, validate=from_(1), metadata=about("The event disputed."))
    reason = free_text("What you hold to be wrong.")
    receipts = fields.List(
        fields.Dict(),
        load_default=list,
        validate=validate.Length(max=MOST_RECEIPTS),
        metadata=about("Receipts as you were given them. Each is checked against the log."),
    )


class NewRuling(StrictSchema):
    verdict = fields.String(required=True, validate=validate.OneOf(get_args(Verdict)))
    remedy = fields.String(
        load_default="none",
        validate=validate.OneOf(get_args(Remedy)),
        metadata=about("`void` and `set_result` replace the result, and end a match in play."),
    )
    winners = fields.List(
        StrictInteger(validate=from_(0)),
        load_default=None,
        validate=validate.Length(max=16),
        metadata=about(
            "With `set_result` only. Any seats, even those that left. Empty for a draw."
        ),
    )
    reason = free_text("The grounds.")


class DisputeQuery(PageQuery):
    cursor = cursor(r"[0-9]{13}-[0-9]{1,12}\.[0-9a-f]{26}")
    status = fields.String(
        load_default=None,
        validate=validate.OneOf(["open", *get_args(Verdict)]),
        metadata=about("With this status. An arbiter's queue is `open` if this is left out."),
    )
    mine = fields.Boolean(
        load_default=False, metadata=about("For an arbiter: those that I filed, not the queue.")
    )


@routes.route("/matches/<match_id>/disputes", methods=["POST"])
@signed_in
@routes.arguments(NewDispute)
@routes.response(201, DisputeView, headers=LOCATION)
@refuses("forbidden", "rate-limited")
def file_dispute(body: Json, match_id: str) -> Response:
    """Dispute an event

    For seated players, during play or after it. A dispute stops no clock.
    """
    hustings, player = parts(), caller().player
    most = hustings.limits.quota(hustings.settings.disputes)
    filed = commands.file_dispute(hustings.commands, match_id, player, body, most, claim())
    shown = _of_match(*filed)
    return reply(shown, 201, f"/v1/disputes/{shown['id']}")


@routes.route("/matches/<match_id>/disputes")
@routes.arguments(NumberedQuery, location="query")
@routes.response(200, DisputeList)
def list_match_disputes(query: Json, match_id: str) -> Response:
    """List a match's disputes

    Oldest first. `after` is a `filed_seq`.
    """
    match = parts().reader.look(match_id, visitor()).match
    later = [each for seq, each in match.disputes.items() if seq > query["after"]]
    page, summary = later[: query["limit"]], views.summary(match)
    following = str(page[-1].filed["seq"]) if len(later) > len(page) else None
    return reply(
        DisputeList(_shown([(disputes.outline(each), summary) for each in page]), following)
    )


@routes.route("/disputes")
@signed_in
@routes.arguments(DisputeQuery, location="query")
@routes.response(200, DisputeList)
def list_disputes(query: Json) -> Response:
    """List an arbiter's queue, or my own disputes

    Oldest first. A queue leaves out the matches in which its arbiter has a seat.
    """
    queue = is_arbiter() and not query["mine"]
    found, following = disputes.page(
        parts().projections,
        caller().player,
        queue,
        query["status"],
        query["cursor"],
        query["limit"],
    )
    return reply(DisputeList(_shown(found), following))


@routes.route("/disputes/<dispute_id>")
@routes.response(200, DisputeView)
def get_dispute(dispute_id: str) -> Response:
    """Read a dispute

    During play its words are null for all but their author and the arbiters.
    """
    return reply(_of_match(*_found(dispute_id)))


@routes.route("/disputes/<dispute_id>/ruling", methods=["POST"])
@signed_in
@routes.arguments(NewRuling)
@routes.response(201, DisputeView)
@refuses("forbidden", "wrong-status")
def rule_on_dispute(body: Json, dispute_id: str) -> Response:
    """Rule on a dispute

    For an arbiter with no seat in the match. A remedy changes the result and the records, never
    the history.
    """
    _found(dispute_id)
    if not is_arbiter():
        raise Problem("forbidden", "Only an arbiter can rule on a dispute.")
    ruled = commands.rule_on_dispute(parts().commands, dispute_id, caller().player, body, claim())
    return reply(_of_match(*ruled), 201)


def _found(dispute_id: str) -> tuple[Match, Dispute]:
    match_id, filed = named_by(dispute_id)
    try:
        match = parts().referee.load(match_id)
    except Problem:
        raise no_such_dispute() from None
    if filed not in match.disputes or not (
        is_arbiter() or may_see(views.summary(match), visitor())
    ):
        raise no_such_dispute()
    return match, match.disputes[filed]


def _of_match(match: Match, dispute: Dispute) -> DisputeView:
    return _shown([(disputes.outline(dispute), views.summary(match))])[0]


def _shown(found: list[tuple[Outline, Summary]]) -> list[DisputeView]:
    hustings = parts()
    said = {
        match: commands.words_by_hash(hustings.side_streams, match)
        for match in {each["match"] for each, _ in found}
    }
    shown = [
        disputes.worded(each, summary, said[each["match"]], visitor(), is_arbiter())
        for each, summary in found
    ]
    hustings.presenter.named([each["ruling"] for each in shown if each["ruling"]])
    return hustings.presenter.named(shown)
