"""Plays the default move of each decision whose time has run out."""

from events.match import Match, play
from events.match.decisions import Decision
from events.match.pending_events import PendingEvents
from events.store.event_store import Guard
from events.store.referee import Referee, uncredited_since


def take_timeouts(referee: Referee, match_id: str, leased_at: int) -> None:
    """`leased_at` is a time that Redis has reached, though this machine's clock may not have."""

    def time_out(pending: PendingEvents) -> Guard | None:
        decision = _overdue(pending.match, max(pending.at, leased_at))
        if decision is None:
            return None
        guard = Guard(deadline=decision.deadline, outages_after=uncredited_since(pending.match))
        pending.at = max(pending.at, decision.deadline)
        play.default_move(pending, "timeout", decision)
        return guard

    while True:
        match, events, _ = referee.submit(match_id, time_out)
        if not (events and _overdue(match, max(match.at, leased_at))):
            return


def _overdue(match: Match, now: int) -> Decision | None:
    overdue = [decision for decision in match.decisions.values() if decision.deadline <= now]
    return min(overdue, key=lambda decision: decision.deadline, default=None)
