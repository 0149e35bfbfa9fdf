"""Decides a dispute's filing, replies and ruling. Pure. A remedy never rewinds anything."""

import re
from collections.abc import Sequence

from events.event import Event
from events.match.event_types.disputes import (
    Dispute,
    DisputeFiled,
    DisputeReplied,
    DisputeRuled,
    Remedy,
    Verdict,
)
from events.match.event_types.results import RULED, VOID, MatchResult
from events.match.pending_events import PendingEvents
from events.match.state import Match
from events.problem import Problem, invalid
from games.outcome import staying_power
from games.protocol import Seat, Standing, ranked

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


def has_ruled_on(match: Match, arbiter: str) -> bool:
    return any(d.ruled and d.ruled["data"]["player"] == arbiter for d in match.disputes.values())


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


def reply(pending: PendingEvents, player: str, filed: int, words: str) -> Event:
    """Records another seat's answer to the open dispute that event `filed` began."""
    match = pending.match
    dispute, seat = _filed_in(match, filed), match.seat_of(player)
    if seat is None or _filer(dispute) == player:
        raise Problem("forbidden", "Only the other seated players can reply to a dispute.")
    _require_open(dispute)
    return pending.record("player", seat, DisputeReplied(player=player, dispute=filed, words=words))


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

    In release 1 a seat that had left stayed last, and a void or drawn match kept its order. The
    verifier asks for that, for its events.
    """
    match = pending.match
    dispute = _filed_in(match, filed)
    if match.seat_of(arbiter) is not None or _filer(dispute) == arbiter:
        raise Problem("forbidden", "Nobody rules on their own match. Leave it to another arbiter.")
    _require_open(dispute)
    _check_remedy(match, verdict, remedy, winners)
    named = None if winners is None else sorted(winners)
    names_a_leaver = any(match.seats[seat].status != "playing" for seat in named or ())
    if names_a_leaver and as_release_1:
        raise invalid("winners", "In version 1 of the log, a seat that has left cannot win.")
    result, version = None, 1
    if remedy != "none":
        old = _amended(match, named or [], remedy, as_release_1=True)
        result = _amended(match, named or [], remedy, as_release_1=as_release_1)
        version = 2 if names_a_leaver or result != old else 1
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


def _filed_in(match: Match, filed: int) -> Dispute:
    if filed not in match.disputes:
        raise no_such_dispute()
    return match.disputes[filed]


def _require_open(dispute: Dispute) -> None:
    if dispute.ruled:
        raise Problem("wrong-status", f"It was ruled on in event {dispute.ruled['seq']}.")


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
    if winners and len(set(winners).intersection(range(len(match.seats)))) != len(winners):
        raise invalid("winners", f"Name each once, of the seats 0 to {len(match.seats) - 1}.")


def _amended(
    match: Match, winners: list[Seat], remedy: Remedy, *, as_release_1: bool
) -> MatchResult:
    """Puts the winners first, and the rest in their order. With no winner, every seat is level."""

    def merit(place: Standing) -> tuple[int, ...]:
        stayed, won = staying_power(match.game, match.state, place.seat), place.seat in winners
        if as_release_1:
            return stayed, won, 0 if won else -place.rank
        return (1,) if won or not winners else (0, stayed, -place.rank)

    places = sorted(match.game.standings(match.state).standings, key=lambda place: place.seat)
    return MatchResult(
        winners=winners,
        standings=ranked([place.score for place in places], [merit(place) for place in places]),
        reason=VOID if remedy == "void" else RULED,
        amended_by=match.seq + 1,
    )
