"""Decides the filing of a dispute, and its ruling. Pure. A remedy never rewinds anything."""

import re
from collections.abc import Sequence
from dataclasses import replace

from events.event import Event
from events.match.event_types.disputes import Dispute, DisputeFiled, DisputeRuled, Remedy, Verdict
from events.match.event_types.results import RULED, VOID, MatchResult, level_standings
from events.match.pending_events import PendingEvents
from events.match.state import Match
from events.problem import Problem, invalid
from games.outcome import staying_power
from games.protocol import Seat, ranked

_ID = re.compile(r"([0-9a-f]{26})-([1-9][0-9]{0,11})")


def dispute_id(filed: Event) -> str:
    return f"{filed['match']}-{filed['seq']}"


def named_by(dispute: str) -> tuple[str, int]:
    """Returns the match and the filing's `seq` that a dispute's id holds."""
    if not (parts := _ID.fullmatch(dispute)):
        raise no_such_dispute()
    return parts[1], int(parts[2])


def no_such_dispute() -> Problem:
    return Problem("not-found", "There is no such dispute, or its match is private.")


def has_a_case_for(match: Match, arbiter: str) -> bool:
    """Whether the match has an open dispute that this arbiter may rule on."""
    return match.seat_of(arbiter) is None and any(
        not dispute.ruled and _filer(dispute) != arbiter for dispute in match.disputes.values()
    )


def file(pending: PendingEvents, player: str, disputed: int, words: str) -> Event:
    """Files a dispute of event `disputed`. `words` is the salted hash of what the player wrote."""
    match = pending.match
    seat = match.seat_of(player)
    if seat is None:
        raise Problem("forbidden", "Only a seated player can dispute a match's events.")
    if not 1 <= disputed <= match.seq:
        raise invalid("seq", f"The match has events 1 to {match.seq}.")
    filed = DisputeFiled(player=player, disputed=disputed, words=words)
    return pending.record("player", seat, filed)


def rule(
    pending: PendingEvents,
    arbiter: str,
    filed: int,
    verdict: Verdict,
    remedy: Remedy,
    winners: Sequence[Seat] | None,
    words: str,
    *,
    as_release_1: bool = False,
) -> Event:
    """Rules on a dispute. A remedy replaces the result, and so ends a match that is in play.

    Release 1 still ranked the seats of a void match. The verifier asks for that, for its events.
    """
    match = pending.match
    dispute = match.disputes.get(filed)
    if dispute is None:
        raise no_such_dispute()
    if match.seat_of(arbiter) is not None or _filer(dispute) == arbiter:
        raise Problem("forbidden", "Nobody rules on their own match. Leave it to another arbiter.")
    if dispute.ruled:
        raise Problem("wrong-status", f"It was ruled on in event {dispute.ruled['seq']}.")
    _check_remedy(match, verdict, remedy, winners)
    named = None if winners is None else sorted(winners)
    result, version = None if remedy == "none" else _amended(match, named or [], remedy), 1
    if result and remedy == "void" and not as_release_1:
        level = replace(result, standings=level_standings(match.game, match.state))
        result, version = level, 1 if level == result else 2
    ruled = DisputeRuled(
        player=arbiter,
        dispute=filed,
        verdict=verdict,
        remedy=remedy,
        winners=named,
        words=words,
        result=result,
    )
    return pending.record("arbiter", None, ruled, version)


def _filer(dispute: Dispute) -> str:
    return str(dispute.filed["data"]["player"])


def _check_remedy(
    match: Match, verdict: Verdict, remedy: Remedy, winners: Sequence[Seat] | None
) -> None:
    if remedy != "none" and verdict != "upheld":
        raise invalid("remedy", "A rejected dispute has the remedy `none`.")
    if (winners is not None) != (remedy == "set_result"):
        raise invalid("winners", "Send these with the remedy `set_result` only; `[]` is a draw.")
    if remedy != "none" and match.state is None:
        raise Problem("wrong-status", f"The match is {match.status}, so it has no result to amend.")
    able = [seat for seat, seat_state in enumerate(match.seats) if seat_state.status == "playing"]
    if winners and len(set(winners).intersection(able)) != len(winners):
        raise invalid("winners", f"Name each once, of the seats that have not left: {able}.")


def _amended(match: Match, winners: list[Seat], remedy: Remedy) -> MatchResult:
    places = sorted(match.game.standings(match.state).standings, key=lambda place: place.seat)
    merits = [
        (
            staying_power(match.game, match.state, p.seat),
            p.seat in winners,
            0 if p.seat in winners else -p.rank,
        )
        for p in places
    ]
    return MatchResult(
        winners=winners,
        standings=ranked([place.score for place in places], merits),
        reason=VOID if remedy == "void" else RULED,
        amended_by=match.seq + 1,
    )
