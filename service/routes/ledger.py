"""The ledger, its checkpoints and its proofs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import orjson
from flask import Response
from marshmallow import fields

from events.fields import Count, Hex32
from events.problem import Problem, invalid
from events.proof import merkle
from events.proof.ledger_entry import LedgerEntry, match_hash
from events.store.ledger.ledger import Origin
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import parts, reply, visitor
from service.live import long_polls
from service.routes.requests import PageQuery, about, cursor, from_, wait_seconds

routes = Blueprint(
    "ledger", __name__, url_prefix="/v1", description="One list of every match that is over."
)


@dataclass
class LedgerPage:
    """Entries, in order and with no gaps."""

    items: Sequence[LedgerEntry]
    next: Annotated[Count | None, "Send it as `from` for the next page. Null at the end."]


@dataclass
class LedgerOrigins:
    """Every origin that the ledger has had, oldest first. The last is in use."""

    items: Sequence[Origin]


@dataclass
class TreeProof:
    """A proof about the ledger's Merkle tree."""

    hashes: Annotated[Sequence[Hex32], "As RFC 9162 orders them."]


@dataclass
class MatchProof(TreeProof):
    """A match's latest entry, and the proof that it is in the ledger."""

    entry: LedgerEntry
    checkpoint: Annotated[str, "The signed head that the proof leads to."]


class LedgerQuery(PageQuery):
    first = fields.Integer(
        data_key="from", load_default=0, validate=from_(0), metadata=about("The first `index`.")
    )
    cursor = cursor("[0-9]{1,15}")


class InclusionQuery(StrictSchema):
    index = fields.Integer(required=True, validate=from_(0), metadata=about("The entry's."))
    size = fields.Integer(required=True, validate=from_(1), metadata=about("A checkpoint's."))


class ConsistencyQuery(StrictSchema):
    old = fields.Integer(
        data_key="from", required=True, validate=from_(0), metadata=about("The older size.")
    )
    to = fields.Integer(required=True, validate=from_(0), metadata=about("The newer size."))


class ProofQuery(StrictSchema):
    wait = wait_seconds("Seconds to hold the request, until the match's latest event is entered.")


@routes.route("/ledger")
@routes.arguments(LedgerQuery, location="query")
@routes.response(200, LedgerPage)
def read_ledger(query: Json) -> Response:
    """Read the ledger

    A match gets an entry when it is finished or cancelled, and again whenever its log grows after
    that. To miss no result, follow this and not `finished_after`.
    """
    ledger, first = parts().ledger, max(query["first"], int(query["cursor"] or 0))
    size = ledger.head().size
    stop = min(size, first + query["limit"])
    entries = (
        [orjson.loads(each) for each in ledger.read(range(first, stop))] if first < size else []
    )
    return reply(LedgerPage(entries, stop if stop < size else None))


@routes.route("/ledger/checkpoint")
@routes.response(200, {"type": "string"}, content_type="text/plain")
def get_checkpoint() -> Response:
    """Get the ledger's signed head

    A C2SP `tlog-checkpoint`: the origin, the size, the root in base64, a blank line, and a
    `signed-note` signature by one of /v1/keys.
    """
    hustings = parts()
    note = hustings.ledger.checkpoint().signed(hustings.keyring.current)
    return Response(note, content_type="text/plain; charset=utf-8")


@routes.route("/ledger/origins")
@routes.response(200, LedgerOrigins)
def list_origins() -> Response:
    """List the ledger's origins

    No two checkpoints of one origin ever disagree. This says why the service took each new one.
    """
    return reply(LedgerOrigins(parts().ledger.head().origins))


@routes.route("/ledger/inclusion")
@routes.arguments(InclusionQuery, location="query")
@routes.response(200, TreeProof)
def prove_inclusion(query: Json) -> Response:
    """Prove that an entry is in the ledger"""
    _require_reached("size", query["size"])
    if query["index"] >= query["size"]:
        raise invalid("index", "Must be less than `size`.")
    return reply(TreeProof(_hashes(merkle.inclusion_path(query["index"], query["size"]))))


@routes.route("/ledger/consistency")
@routes.arguments(ConsistencyQuery, location="query")
@routes.response(200, TreeProof)
def prove_consistency(query: Json) -> Response:
    """Prove that the ledger has only grown"""
    _require_reached("to", query["to"])
    if query["old"] > query["to"]:
        raise invalid("from", "Must be at most `to`.")
    return reply(TreeProof(_hashes(merkle.consistency_path(query["old"], query["to"]))))


@routes.route("/matches/<match_id>/proof")
@routes.arguments(ProofQuery, location="query")
@routes.response(200, MatchProof)
@refuses("wrong-status", "in-progress")
def prove_match(query: Json, match_id: str) -> Response:
    """Prove that a match is in the ledger

    Give it to `hustings verify --proof`, with the match's export.
    """
    hustings = parts()
    match, ledger = hustings.reader.look(match_id, visitor()).match, hustings.ledger
    if not match.over:
        raise Problem(
            "wrong-status", f"The match is {match.status}. It is entered once it is over."
        )
    if query["wait"]:
        long_polls.wait_for_entry(match, query["wait"])
        long_polls.require_token()
    if (index := next(ledger.indexes_of(match_hash(match_id)), None)) is None:
        raise Problem("in-progress", "The match has only just ended. Ask again in a second.")
    head = ledger.checkpoint()
    hashes = _hashes(merkle.inclusion_path(index, head.size))
    return reply(MatchProof(hashes, ledger.entry(index), head.signed(hustings.keyring.current)))


def _require_reached(field: str, size: int) -> None:
    if size > (reached := parts().ledger.head().size):
        raise invalid(field, f"The ledger has {reached} entries.")


def _hashes(subtrees: Sequence[range]) -> list[str]:
    return [each.hex() for each in parts().ledger.hashes(subtrees)]
