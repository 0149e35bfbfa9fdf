"""Commands by which a player takes a seat, gives it up, or makes a proposal from it."""

from collections.abc import Callable
from typing import NamedTuple

from events.commands.context import NO_ORIGIN, CommandContext, Confirmation, Origin
from events.commands.submitting import submit
from events.match import Match, play, proposals, seating, signing
from events.match.event_types.proposals import ProposalKind
from events.match.pending_events import PendingEvents
from events.problem import Problem, invalid, used_up
from events.proof import receipts
from events.store.idempotency import IdempotencyClaim
from games.protocol import Seat


class JoinRequest(NamedTuple):
    seat: Seat | None = None
    entropy: str | None = None
    # The code of a `link` seat.
    code: str | None = None
    # The `x` of the key with which the seat will sign.
    signing_key: str | None = None


def join_match(
    context: CommandContext,
    match_id: str,
    player: str,
    wanted: JoinRequest,
    claim: IdempotencyClaim | None = None,
) -> Confirmation:
    """Seats a player, and starts the match if that was its last empty seat."""

    counted = False

    def join(pending: PendingEvents) -> None:
        nonlocal counted
        seat = _seat_to_join(context, pending.match, player, wanted)
        if pending.match.joins_made.get(player, 0) >= context.most_joins:
            raise used_up(f"A player can join one match at most {context.most_joins} times.")
        entropy = wanted.entropy and wanted.entropy.lower()
        seating.join(pending, player, seat, entropy, wanted.signing_key)
        context.require_welcome(pending.match, player, seat)
        terms = pending.match.terms
        if not counted and terms.tournament:
            context.count_pairing(player)
        elif not counted and (terms.seek or player != terms.created_by):
            context.require_room(player)
        counted = True
        seating.start_if_full(pending)

    match, (joined, *_), _ = submit(context.referee, match_id, join, claim)
    return Confirmation(match, receipts.for_join(context.keyring.current, match, joined))


def leave_match(
    context: CommandContext, match_id: str, player: str, claim: IdempotencyClaim | None = None
) -> Confirmation:
    """Gives up a seat in a waiting match, or declines an invitation to it."""
    return _confirm(context, match_id, player, seating.leave, claim)


def cancel_match(
    context: CommandContext, match_id: str, player: str, claim: IdempotencyClaim | None = None
) -> Confirmation:
    """Calls off a waiting match, for its creator."""
    return _confirm(context, match_id, player, seating.cancel, claim)


def resign_match(
    context: CommandContext,
    match_id: str,
    player: str,
    claim: IdempotencyClaim | None = None,
    origin: Origin = NO_ORIGIN,
) -> Confirmation:
    """Resigns the player's seat in a match that is being played."""

    def resign(pending: PendingEvents, player: str) -> None:
        match, seat = pending.match, _own_seat(pending.match, player)
        signing.require_signature(match, seat, origin.signed, None, signing.RESIGN)
        signing.require_fresh(match, seat, origin.signed)
        pending.sent_with = origin.sent_with
        play.resign(pending, seat, origin.signed)

    return _confirm(context, match_id, player, resign, claim)


def make_proposal(
    context: CommandContext,
    match_id: str,
    player: str,
    kind: ProposalKind,
    claim: IdempotencyClaim | None = None,
    origin: Origin = NO_ORIGIN,
) -> Confirmation:
    """Proposes to pause, resume or abandon a match. The same proposal again appends nothing."""

    def propose(pending: PendingEvents, player: str) -> None:
        seat = _own_seat(pending.match, player)
        signing.require_signature(pending.match, seat, origin.signed, None, kind)
        if pending.match.proposals.get(seat) == kind:
            return
        signing.require_fresh(pending.match, seat, origin.signed)
        pending.sent_with = origin.sent_with
        proposals.propose(pending, seat, kind, origin.signed)
        if kind != "resume" and pending.match.proposals_made[seat] > context.most_proposals:
            raise used_up(f"A player has at most {context.most_proposals} proposals in a match.")

    return _confirm(context, match_id, player, propose, claim)


def _own_seat(match: Match, player: str) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise Problem("forbidden", "You have no seat in this match.")
    return seat


def _confirm(
    context: CommandContext,
    match_id: str,
    player: str,
    decide: Callable[[PendingEvents, str], object],
    claim: IdempotencyClaim | None,
) -> Confirmation:
    """Submits a decision, and signs the log's head as of its event."""

    def command(pending: PendingEvents) -> None:
        # Checked in here, so that a retry still finds its event after leaving a private match.
        context.require_access(match_id, player)
        decide(pending, player)

    match, events, _ = submit(context.referee, match_id, command, claim)
    key = context.keyring.current
    if not events:
        return Confirmation(match, receipts.for_head(key, match), fresh=False)
    return Confirmation(match, receipts.for_event(key, events[0]))


def _seat_to_join(context: CommandContext, match: Match, player: str, wanted: JoinRequest) -> Seat:
    linked = context.invite_codes.seat_for(match, wanted.code) if wanted.code else None
    if linked is None:
        context.require_access(match.id, player)
    _refuse_a_second_seat(context, match, player)
    seating.require_waiting(match, "joined")
    if wanted.code and linked is None:
        raise Problem("forbidden", "That code is wrong, or has been used. Ask for a new link.")
    if linked is not None:
        if wanted.seat not in (None, linked):
            raise invalid("seat", f"That code is for seat {linked}.")
        return linked
    if wanted.seat is None:
        return seating.seat_for(match, player)
    for seat_state in match.seats[wanted.seat : wanted.seat + 1]:
        if seat_state.plan.kind == "link" and seat_state.status == "empty":
            detail = f"Seat {wanted.seat} needs its `code`, which the creator has."
            raise Problem("forbidden", detail)
    return wanted.seat


def _refuse_a_second_seat(context: CommandContext, match: Match, player: str) -> None:
    """Raises if the player has a seat, with their receipt for a client that lost the reply."""
    seat = match.seat_of(player)
    joined = seat is not None and context.referee.log.event(match.id, match.seats[seat].joined_seq)
    if joined:
        context.referee.log.confirm(match.id, joined["seq"], joined["hash"])
        receipt = receipts.for_join(context.keyring.current, match, joined)
        detail = f"You already hold seat {seat}, and a player holds at most one."
        raise Problem("seat-taken", detail, seq=joined["seq"], receipt=receipt)
