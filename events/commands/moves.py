"""The command by which a player moves."""

from functools import partial

from marshmallow import ValidationError

from events.commands import refusals
from events.commands.context import NO_ORIGIN, CommandContext, Confirmation, Origin
from events.commands.outages import uncredited_since
from events.commands.submitting import submit
from events.event import Event
from events.match import Match, play, signing
from events.match.decisions import opened_by
from events.match.pending_events import PendingEvents
from events.match.signing import Signed
from events.problem import Problem, invalid, misshapen
from events.proof import receipts
from events.store.event_store import EventStore, Guard
from events.store.idempotency import IdempotencyClaim
from events.store.repository import Declined
from games.codec import encode
from games.protocol import Move, OfferClosed, OfferRepeated, Refusal, Seat
from games.shapes import Json, load_move


def make_move(
    context: CommandContext,
    match_id: str,
    player: str,
    decision: str | None,
    sent: Json,
    claim: IdempotencyClaim | None = None,
    origin: Origin = NO_ORIGIN,
) -> Confirmation:
    """Plays a player's move, or finds the event of an earlier try of it.

    Raises a Problem, which carries a signed receipt if the move itself was refused.
    """
    context.require_access(match_id, player)
    decide = partial(_decide, player=player, decision=decision, sent=sent, origin=origin)
    try:
        # A decision's id already makes its answer safe to repeat, so that needs no claim.
        match, (event, *_), fresh = submit(
            context.referee, match_id, decide, None if decision else claim
        )
    except Declined as declined:
        # A game raises before it changes anything, so this is still the head.
        match, fresh = declined.head, False
        event = _earlier_try(context, match, player, decision, sent, origin, declined.__cause__)
    return Confirmation(match, receipts.for_move(context.keyring.current, event), fresh)


def _earlier_try(
    context: CommandContext,
    match: Match,
    player: str,
    decision: str | None,
    sent: Json,
    origin: Origin,
    cause: BaseException | None,
) -> Event:
    """Returns the event that a declined move repeats. If there is none, raises its refusal."""
    seat, log = _seat(match, player), context.referee.log
    answer = None if decision is None or cause else _answer_to(log, match, seat, decision)
    move = encode(_shaped(match, decision, sent)).data
    signing.require_signature(match, seat, origin.signed, decision, sent)
    if not (decision or signing.is_fresh(match, seat, origin.signed)):
        if repeated := _with_signature(log, match, origin.signed):
            return repeated
        signing.require_fresh(match, seat, origin.signed)
    if isinstance(cause, Refusal):
        problem = Problem("illegal-move", cause.detail, rule=cause.rule)
    elif decision:
        if answer and _is_own(match, answer, seat, move):
            return answer
        problem = _closed(match, seat, answer)
    elif repeats := [e for e in log.read(match.id, 1, match.seq) if _is_own(match, e, seat, move)]:
        return repeats[-1]
    else:
        problem = Problem("offer-closed", str(cause or "Your part in this match is over."))
    raise _refused(context, match, seat, decision, move, problem, origin)


def _answer_to(log: EventStore, match: Match, seat: Seat, decision: str) -> Event | None:
    """Returns the event that answered one of the seat's closed decisions, if any did."""
    opening = opened_by(decision)
    events = log.read(match.id, opening, match.seq) if opening else iter(())
    if refusals.asked_of(next(events, None), seat) != decision:
        raise _not_yours()
    for event in events:
        if event["data"].get("decision") == decision:
            return event
        if refusals.asked_of(event, seat) not in (None, decision):
            break
    return None


def _refused(
    context: CommandContext,
    match: Match,
    seat: Seat,
    decision: str | None,
    move: Json,
    problem: Problem,
    origin: Origin,
) -> Problem:
    """Keeps a refusal for the case file, and returns the problem with a receipt added."""
    received_at = origin.received_at or context.referee.store.clock.now()
    refused = match, seat, decision, move
    refusals.keep(context, *refused, problem, received_at=received_at, sent_with=origin.sent_with)
    receipt = receipts.for_refusal(context.keyring.current, *refused, problem.code, received_at)
    problem.more.update({"seq": match.seq, "receipt": receipt})
    return problem


def _decide(
    pending: PendingEvents, player: str, decision: str | None, sent: Json, origin: Origin
) -> Guard | None:
    match = pending.match
    seat = _seat(match, player)
    standing = match.decisions.get(seat)
    if decision is not None and (standing is None or standing.id != decision):
        raise Declined(match)
    move = _shaped(match, decision, sent)
    if match.status == "finished":
        raise Declined(match)
    if match.status != "playing":
        raise Problem("wrong-status", f"The match is {match.status}, so it takes no moves.")
    seat_state = match.seats[seat]
    if seat_state.status != "playing":
        raise Declined(match)
    signing.require_signature(match, seat, origin.signed, decision, sent)
    if not (decision or signing.is_fresh(match, seat, origin.signed)):
        raise Declined(match)  # It may be a retry.
    signing.require_fresh(match, seat, origin.signed)
    pending.sent_with = origin.sent_with
    # A move that is in time can lose only bank time to an outage, so only then is it guarded.
    guard = (
        Guard(outages_after=uncredited_since(match)) if decision and seat_state.bank_ms else None
    )
    try:
        play.move(pending, "player", seat, move, origin.signed, sent)
    except (Refusal, OfferClosed, OfferRepeated) as cause:
        raise Declined(match) from cause
    return guard


def _seat(match: Match, player: str) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise _not_yours()
    return seat


def _shaped(match: Match, decision: str | None, sent: Json) -> Move:
    try:
        move = load_move(match.game, sent)
    except ValidationError as error:
        raise misshapen(error, "move") from error
    if move.anytime and decision is not None:
        raise invalid("decision", f"A move of type {move.type} answers no decision. Leave it out.")
    if not move.anytime and decision is None:
        raise invalid("decision", "Send the id of the decision that this move answers.")
    return move


def _is_own(match: Match, event: Event, seat: Seat, move: Json) -> bool:
    data = event["data"]
    if event["actor"] != {"by": "player", "seat": seat} or "move" not in data:
        return False
    # A signed move is logged as it was sent, which may leave out defaults.
    signed = "signature" in data
    return bool(
        move == (encode(load_move(match.game, data["move"])).data if signed else data["move"])
    )


def _with_signature(log: EventStore, match: Match, signed: Signed) -> Event | None:
    """Returns the event that a signature has already been used for, if any."""
    later = log.read(match.id, signed.seen + 1, match.seq) if signed.seen else ()
    return next((e for e in later if e["data"].get("signature") == signed.signature), None)


def _closed(match: Match, seat: Seat, answer: Event | None) -> Problem:
    if answer is not None:
        by = answer["actor"]["by"]
        why = {"timeout": "timed-out", "autopilot": "departed"}.get(by, "answered")
    elif match.over:
        why = "over"
    else:
        why = "overtaken" if match.seats[seat].status == "playing" else "departed"
    what = {
        "over": "The match is over.",
        "overtaken": "That decision was overtaken: play went on without an answer from you.",
        "departed": "You have resigned, forfeited or been removed, so you make no more moves.",
        "timed-out": "That decision timed out, and its default move was played.",
        "answered": "That decision has already been answered with another move.",
    }[why]
    return Problem("decision-closed", f"{what} Read the view for where things stand.", why=why)


def _not_yours() -> Problem:
    return Problem(
        "forbidden", "That decision is not yours. Send `decision.id` from your own view."
    )
