"""The commands that a match's timers run when players have not acted in time."""

from events.commands.outages import uncredited_since
from events.commands.submitting import submit
from events.match import Match, play, proposals, schedule, seating
from events.match.pending_events import PendingEvents
from events.store.event_store import Guard
from events.store.referee import Referee


def take_timeouts(referee: Referee, match_id: str, leased_at: int) -> None:
    """Acts on each deadline that has passed: a decision's, `join_by`, or the end of a pause.

    `leased_at` is a time that Redis has reached, though this machine's clock may not have.
    """
    deadline = 0

    def time_out(pending: PendingEvents) -> Guard | None:
        nonlocal deadline
        match = pending.match
        if not (deadline := _passed_deadline(match, max(pending.at, leased_at))):
            return None
        pending.at = max(pending.at, deadline)
        if match.paused:
            proposals.resume(pending)
            return None
        guard = Guard(deadline=deadline, outages_after=uncredited_since(match))
        if match.status == "waiting":
            seating.expire(pending)
        else:
            soonest = min(match.decisions.values(), key=lambda decision: decision.deadline)
            play.default_move(pending, "timeout", soonest)
        return guard

    while True:
        match, events, fresh = submit(referee, match_id, time_out)
        if events and fresh:
            late_ms = max(0, referee.store.clock.now() - deadline)
            referee.store.metrics.observe("timeout_lateness_seconds", late_ms / 1000)
        if not (events and _passed_deadline(match, max(match.at, leased_at))):
            return


def expire_match(referee: Referee, match_id: str) -> None:
    """Cancels a match with no `join_by` if it still waits. Only its timer knows that it is time."""

    def expire(pending: PendingEvents) -> None:
        if pending.match.status == "waiting":
            seating.expire(pending)

    submit(referee, match_id, expire)


def _passed_deadline(match: Match, now: int) -> int:
    """Returns the match's next deadline if it has passed, or else 0."""
    deadline = schedule.next_deadline(match)
    return deadline if deadline is not None and deadline <= now else 0
