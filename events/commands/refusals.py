"""Keeps refused moves for the case file."""

from contextlib import suppress

from marshmallow import ValidationError

from events.commands.context import CommandContext
from events.event import Event, canonical
from events.match import Match
from events.match.decisions import opened_by
from events.notes import RefusedMove, SentWith
from events.problem import Problem
from events.times import stamp
from games.codec import encode
from games.protocol import Seat
from games.shapes import Json, load_move

REFUSALS_KEPT = 5
_LARGEST_KEPT_MOVE = 2048
_LONGEST_KEPT_TEXT = 500


def keep(
    context: CommandContext,
    match: Match,
    seat: Seat,
    decision: str | None,
    move: Json | None,
    problem: Problem,
    *,
    received_at: int,
    sent_with: SentWith | None,
    sent: str | None = None,
) -> None:
    """Keeps a refusal, unless its decision has its share or its player has no room."""
    note: RefusedMove = {
        "seq": match.seq,
        "at": stamp(context.referee.store.clock.now()),
        "received_at": stamp(received_at),
        "seat": seat,
        "decision": decision,
        "move": move if len(canonical(move)) <= _LARGEST_KEPT_MOVE else None,
        "code": problem.code,
        "rule": problem.more.get("rule"),
        "detail": problem.detail[:_LONGEST_KEPT_TEXT],
        "sent_with": sent_with,
    }
    if sent is not None:
        note["sent"] = sent[:_LONGEST_KEPT_TEXT]
    bucket = decision or f"{match.seq}:{seat}"
    if context.may_store(str(match.seats[seat].player), len(canonical(note))):
        context.side_streams.add(match.id, "refusals", dict(note), bucket, REFUSALS_KEPT)


def keep_invalid(
    context: CommandContext,
    match_id: str,
    player: str,
    body: Json,
    problem: Problem,
    *,
    received_at: int,
    sent_with: SentWith,
) -> None:
    """Keeps a seated player's request that was refused as `invalid`, whatever its body holds.

    It counts against the decision that it names, if that was the seat's, or else the open one.
    """
    try:
        match = context.referee.load(match_id)
    except Problem:
        return  # There is no such match.
    seat = match.seat_of(player)
    if seat is None or match.status != "playing":
        return
    decision, move = body.get("decision"), None
    opening = opened_by(decision) if isinstance(decision, str) else None
    if not opening or asked_of(context.referee.log.event(match.id, opening), seat) != decision:
        decision = match.decisions[seat].id if seat in match.decisions else None
    if isinstance(body.get("move"), dict):
        with suppress(ValidationError):
            move = encode(load_move(match.game, body["move"])).data
    # A refused signature is left out: it may be good, and whoever read it could then use it.
    sent = canonical({name: value for name, value in body.items() if name != "signature"}).decode()
    keep(
        context,
        match,
        seat,
        decision,
        move,
        problem,
        received_at=received_at,
        sent_with=sent_with,
        sent=sent,
    )


def asked_of(event: Event | None, seat: Seat) -> str | None:
    """Returns the id of the decision that an event asks of a seat, if any."""
    listed = event["data"].get("asked", ()) if event else ()
    return next((asked["decision"] for asked in listed if asked["seat"] == seat), None)
