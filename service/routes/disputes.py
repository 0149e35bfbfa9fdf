"""Disputes, the other seats' replies, and arbiters' rulings."""

from typing import get_args

from flask import Response
from marshmallow import fields, validate

from events.commands import disputes as commands
from events.match import Match
from events.match.disputes import named_by, no_such_dispute
from events.match.event_types.disputes import Dispute, Remedy, Verdict
from events.problem import Problem, invalid
from games.shapes import Json, StrictInteger, StrictSchema
from projections import dispute_lists, disputes, views
from projections.dispute_lists import Selection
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


class NewDisputeReply(StrictSchema):
    reason = free_text("Your side of it.")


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
        metadata=about(
            "With this status. Without `mine` or `among`, an arbiter then gets all that have it, "
            "in the matches where they have no seat."
        ),
    )
    mine = fields.Boolean(load_default=False, metadata=about("Only those that I filed."))
    among = fields.String(
        load_default=None,
        validate=validate.OneOf(["my-matches", "my-rulings"]),
        metadata=about("Only those that I filed or have a seat in, or only those I ruled on."),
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
    later = [each for each in disputes.outlines(match) if each["filed_seq"] > query["after"]]
    page, summary = later[: query["limit"]], views.summary(match)
    following = str(page[-1]["filed_seq"]) if len(later) > len(page) else None
    return reply(DisputeList(_shown([(each, summary) for each in page]), following))


@routes.route("/disputes")
@signed_in
@routes.arguments(DisputeQuery, location="query")
@routes.response(200, DisputeList)
def list_disputes(query: Json) -> Response:
    """List the disputes that concern me

    Those that I filed, and those in my matches. An arbiter also gets the open disputes of other
    matches, which are their queue, and those that they ruled on. `status=open` is the queue alone.
    Oldest first. Read on until `next` is null: a page may be short.
    """
    found, following = dispute_lists.page(
        parts().projections, caller().player, _selections(query), query["cursor"], query["limit"]
    )
    return reply(DisputeList(_shown(found), following))


def _selections(query: Json) -> list[Selection]:
    status, among = query["status"], query["among"]
    own: list[Selection] = [("filed", status), ("seated", status)]
    if query["mine"] and among:
        raise invalid("among", "Send either this or `mine`.")
    if query["mine"]:
        return [("filed", status)]
    if among == "my-rulings":
        return [("ruled", status)] if is_arbiter() else []
    if among == "my-matches" or not is_arbiter():
        return own
    return [("others", status)] if status else [*own, ("others", "open"), ("ruled", None)]


@routes.route("/disputes/<dispute_id>")
@routes.response(200, DisputeView)
def get_dispute(dispute_id: str) -> Response:
    """Read a dispute

    During play its words are null for all but their author and the arbiters.
    """
    return reply(_of_match(*_found(dispute_id)))


@routes.route("/disputes/<dispute_id>/replies", methods=["POST"])
@signed_in
@routes.arguments(NewDisputeReply)
@routes.response(201, DisputeView)
@refuses("forbidden", "wrong-status", "rate-limited")
def reply_to_dispute(body: Json, dispute_id: str) -> Response:
    """Reply to a dispute

    For the other seated players, even those who have resigned or forfeited, until it is ruled on.
    During play a reply's words are null for all but its author and the arbiters.
    """
    _found(dispute_id)
    hustings, player = parts(), caller().player
    most = hustings.limits.quota(hustings.settings.dispute_replies)
    replied = commands.reply_to_dispute(
        hustings.commands, dispute_id, player, body["reason"], most, claim()
    )
    return reply(_of_match(*replied), 201)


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
    except Problem as problem:
        if problem.code != "not-found":
            raise
        raise no_such_dispute() from None
    if filed not in match.disputes or not (
        is_arbiter() or may_see(views.summary(match), visitor())
    ):
        raise no_such_dispute()
    return match, match.disputes[filed]


def _of_match(match: Match, dispute: Dispute) -> DisputeView:
    return _shown([(disputes.outline(match, dispute.filed["seq"]), views.summary(match))])[0]


def _shown(found: list[tuple[Outline, Summary]]) -> list[DisputeView]:
    hustings = parts()
    said = {
        match: commands.words_by_hash(hustings.side_streams, match)
        for match in {each["match"] for each, _ in found}
    }
    reader, arbiter, named = visitor(), is_arbiter(), hustings.presenter.dispute
    return [
        named(disputes.worded(each, summary, said[each["match"]], reader, arbiter))
        for each, summary in found
    ]
