"""The command that a match's deadline timer runs."""

from events.commands.outages import uncredited_since
from events.commands.submitting import submit
from events.match import Match, play
from events.match.decisions import Decision
from events.match.pending_events import PendingEvents
from events.store.event_store import Guard
from events.store.referee import Referee


def take_timeouts(referee: Referee, match_id: str, leased_at: int) -> None:
    """Plays the default move of each decision whose time has run out.

    `leased_at` is a time that Redis has reached, though this machine's clock may not have.
    """
    deadline = 0

    def time_out(pending: PendingEvents) -> Guard | None:
        nonlocal deadline
        decision = _overdue(pending.match, max(pending.at, leased_at))
        if decision is None:
            return None
        deadline = decision.deadline
        guard = Guard(deadline=deadline, outages_after=uncredited_since(pending.match))
        pending.at = max(pending.at, deadline)
        play.default_move(pending, "timeout", decision)
        return guard

    while True:
        match, events, fresh = submit(referee, match_id, time_out)
        if events and fresh:
            late_ms = max(0, referee.log.now(match_id) - deadline)
            referee.store.metrics.observe("timeout_lateness_seconds", late_ms / 1000)
        if not (events and _overdue(match, max(match.at, leased_at))):
            return


def _overdue(match: Match, now: int) -> Decision | None:
    overdue = [decision for decision in match.decisions.values() if decision.deadline <= now]
    return min(overdue, key=lambda decision: decision.deadline, default=None)
