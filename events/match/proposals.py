"""Decides proposals to pause, resume or abandon a match, and when they take effect. Pure."""

from events.event import By, Event
from events.match.decisions import Decision, decision_id
from events.match.event_types.proposals import (
    MatchAbandoned,
    MatchPaused,
    MatchResumed,
    ProposalKind,
    ProposalMade,
)
from events.match.event_types.results import ABANDONED, MatchResult, level_standings
from events.match.pending_events import PendingEvents
from events.match.signing import UNSIGNED, Signed
from events.match.state import Match
from events.problem import Problem
from events.times import millis, stamp
from games.protocol import Seat

SHORTEST_CLOCK_AFTER_PAUSE_MS = 60_000


def propose(
    pending: PendingEvents, seat: Seat, kind: ProposalKind, signed: Signed = UNSIGNED
) -> Event:
    """Records a seat's proposal. `settle` then puts it into effect, if it is agreed."""
    match = pending.match
    if match.terms.tournament:
        detail = "A tournament's match takes no proposals. Its director can pause it."
        raise Problem("forbidden", detail)
    if match.status != "playing":
        raise Problem("wrong-status", f"The match is {match.status}, so it takes no proposals.")
    if seat not in _people_playing(match):
        raise Problem("wrong-status", "You are out of this match, so you cannot make a proposal.")
    if kind == "pause" and match.paused:
        raise Problem("wrong-status", "The match is already paused.")
    if kind == "resume" and not match.paused:
        raise Problem("wrong-status", "The match is not paused.")
    if kind == "abandon" and match.state.departed:
        detail = "A seat has left, so the match can no longer be abandoned."
        raise Problem("wrong-status", detail)
    return pending.record("player", seat, ProposalMade(kind=kind, **signed._asdict()))


def agreed(match: Match) -> ProposalKind | None:
    """Returns the proposal that must take effect now, if any.

    Any event can bring that about, as the one person who disagreed may leave or be put out.
    """
    if match.terms.tournament or not (match.proposals or match.paused):
        return None
    people = _people_playing(match)
    if match.paused and ("resume" in match.proposals.values() or not people):
        return "resume"
    kinds = {match.proposals.get(seat) for seat in people}
    return kinds.pop() if len(kinds) == 1 else None


def settle(pending: PendingEvents) -> Event | None:
    """Puts an agreed proposal into effect."""
    match = pending.match
    match agreed(match):
        case "pause":
            return pending.record("server", None, MatchPaused())
        case "resume":
            return resume(pending)
        case "abandon":
            standings = level_standings(match.game, match.state)
            result = MatchResult(winners=(), standings=standings, reason=ABANDONED)
            return pending.record("server", None, MatchAbandoned(result=result))
    return None


def resume(pending: PendingEvents, by: By = "server") -> Event:
    """Ends a pause. Each decision, or the wait for the players, gets the time that it had."""
    match, asked = pending.match, []
    assert match.paused_at is not None
    if match.status == "waiting":
        assert match.join_by is not None
        whole_ms = millis(str(match.terms.join_by)) - match.created_at
        left_ms = max(match.join_by - match.paused_at, min(whole_ms, SHORTEST_CLOCK_AFTER_PAUSE_MS))
        return pending.record(by, None, MatchResumed(asked=(), join_by=stamp(pending.at + left_ms)))
    for seat, held in match.decisions.items():
        # A resignation or a restore can open a decision during the pause.
        left_ms = held.deadline - max(match.paused_at, held.opened_at)
        deadline = pending.at + max(left_ms, SHORTEST_CLOCK_AFTER_PAUSE_MS)
        asked.append(
            Decision(decision_id(match.seq + 1, seat), held.ask, pending.at, deadline).asked()
        )
    return pending.record(by, None, MatchResumed(asked=asked))


def _people_playing(match: Match) -> list[Seat]:
    """Returns the seats of the people who have neither left nor been put out by the rules."""
    return [
        seat
        for side in match.game.sides(match.state, len(match.seats))
        for seat in side
        if match.seats[seat].status == "playing" and not match.seats[seat].is_bot
    ]
