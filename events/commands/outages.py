"""Gives players back the time that an outage took, when it first matters."""

from collections.abc import Sequence

from events.match import Match, log_size, play, schedule
from events.match.pending_events import PendingEvents
from events.operations import heartbeat
from events.store.keys import partition_of
from events.store.referee import Command, Referee
from events.store.repository import MOST_TRIES, GuardFailed, Recorded, too_busy
from games.shapes import LARGEST_INTEGER


def uncredited_since(match: Match) -> int:
    """Returns the time after which any outage has cost the players time, and is credited."""
    if match.seq >= log_size.LAST_CREDIT:
        return LARGEST_INTEGER
    opened = min((each.opened_at for each in match.decisions.values()), default=match.created_at)
    return max(match.credited_to, opened)


def submit_crediting_outages(referee: Referee, match_id: str, command: Command) -> Recorded[Match]:
    """Submits a command. If its guard finds an outage, credits that and submits it again."""
    for _ in range(MOST_TRIES):
        try:
            return referee.submit(match_id, command)
        except GuardFailed as failed:
            if failed.result.outages:
                credit_outages(referee, match_id, failed.result.outages)
            elif failed.guard.deadline is None:
                # The heartbeat has stopped, but a request has come in: the outage is over.
                heartbeat.beat(referee.store, [partition_of(match_id)])
            else:
                return Recorded(failed.head, [])
    raise too_busy()


def credit_outages(referee: Referee, match_id: str, outages: Sequence[tuple[int, int]]) -> None:
    """Appends a `clock.credited` event for each outage that the match has not had back yet."""

    def credit(pending: PendingEvents) -> None:
        for began, ended in _merged(outages):
            if schedule.is_ticking(pending.match) and ended > uncredited_since(pending.match):
                pending.at = max(pending.at, ended)
                play.credit(pending, max(began, pending.match.credited_to), ended)

    referee.submit(match_id, credit)


def _merged(outages: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Joins outages that overlap, as a whole one can fall within a partial one."""
    merged: list[tuple[int, int]] = []
    for began, ended in sorted(outages):
        if merged and began < merged[-1][1]:
            merged[-1] = merged[-1][0], max(ended, merged[-1][1])
        else:
            merged.append((began, ended))
    return merged
