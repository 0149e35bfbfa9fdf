"""The steps that every command on a match goes through on its way to the repository."""

from functools import partial

from events.commands.outages import submit_crediting_outages, uncredited_since
from events.event import Event
from events.match import Match, log_size, proposals
from events.match.event_types.play import MoveMade
from events.match.pending_events import PendingEvents
from events.store.event_store import Guard
from events.store.idempotency import IdempotencyClaim
from events.store.referee import Command, Referee
from events.store.repository import Recorded


class _AlreadyRecorded(Exception):
    def __init__(self, event: Event) -> None:
        self.event = event


def submit(
    referee: Referee, match_id: str, command: Command, claim: IdempotencyClaim | None = None
) -> Recorded[Match]:
    """Runs a command, and returns its events. There are none for a timeout that is not yet due.

    With a claim, if an earlier try of the same request has reached the log, returns its event as
    if this try had appended it.
    """
    command = partial(_then_settle, command)
    if claim:
        command = _at_most_once(referee, command, claim)
    try:
        recorded = submit_crediting_outages(referee, match_id, command)
    except _AlreadyRecorded as earlier:
        referee.log.confirm(match_id, earlier.event["seq"], earlier.event["hash"])
        return Recorded(referee.load(match_id), [earlier.event])
    if recorded.fresh and recorded.events and recorded.events[0]["type"] == MoveMade.type:
        referee.store.metrics.count("moves", recorded.events[0]["actor"]["by"])
    return recorded


def _then_settle(command: Command, pending: PendingEvents) -> Guard | None:
    """Runs a command, and then puts into effect any proposal that it has left agreed."""
    guard = command(pending)
    if pending.events:
        log_size.require_room(pending.events[0])
    if proposals.settle(pending) and pending.match.paused:
        # A pause keeps the time that each decision has, so outages must be credited before it.
        return guard or Guard(outages_after=uncredited_since(pending.match))
    return guard


def _at_most_once(referee: Referee, command: Command, claim: IdempotencyClaim) -> Command:
    def once(pending: PendingEvents) -> Guard | None:
        if earlier := claim.recorded(referee.log, pending.match.id):
            raise _AlreadyRecorded(earlier)
        guard = command(pending)
        if pending.events:
            claim.intend(pending.events[0])
        return guard

    return once
