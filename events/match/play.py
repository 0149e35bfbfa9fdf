"""Decides what happens during play: the deal, moves, timeouts, resigning and credit. Pure."""

from typing import Any

from events.event import By, Event
from events.match.decisions import Asked, Decision, decision_id
from events.match.event_types.clocks import ClockCredited, MatchRestored
from events.match.event_types.play import MatchStarted, MoveMade, SeatResigned
from events.match.event_types.results import MatchResult
from events.match.pending_events import PendingEvents, SeededTable
from events.match.signing import UNSIGNED, Signed
from events.match.state import Match
from events.problem import Problem
from events.times import stamp
from games.outcome import outcome
from games.protocol import Ask, Move, Seat
from games.shapes import Json


def start(pending: PendingEvents) -> Event:
    """Picks the first seat, unless the terms name one, and deals, unless it is a fork."""
    match, table = pending.match, pending.table()
    first_seat = match.terms.first_seat
    if first_seat is None:
        first_seat = table.chance.roll(len(match.seats), "first seat") - 1
    if not match.terms.fork_of:
        match.game.setup(table, first_seat)
    started = MatchStarted(first_seat=first_seat, **_consequences(pending, table, {}))
    return pending.record("server", None, started, version=2 if match.terms.fork_of else 1)


def move(
    pending: PendingEvents,
    by: By,
    seat: Seat,
    chosen: Move,
    signed: Signed = UNSIGNED,
    sent: Json | None = None,
) -> Event:
    """Plays a move, which answers the seat's open decision unless it is an `anytime` move.

    The caller checks `signed`. A signed move is logged as it was `sent`.
    Raises what `Game.decide` raises.
    """
    match, decision, forfeited, banks = pending.match, None, False, {}
    require_unpaused(match)
    if not chosen.anytime:
        decision = match.decisions[seat].id
        after = match.seat_after(seat, pending.at, timed_out=by == "timeout")
        banks[seat] = after.bank_ms
        limit = match.terms.clock.forfeit_after
        forfeited = (
            after.status == "playing" and not after.is_bot and after.timeouts_in_a_row == limit
        )
    table = pending.table(leaving=seat if forfeited else None)
    match.game.decide(table, seat, chosen)
    if forfeited:
        match.game.leave(table, seat)
    made = MoveMade(
        decision=decision,
        move=chosen,
        forfeited=forfeited,
        **signed._asdict(),
        **_consequences(pending, table, banks),
    )
    return pending.record(by, seat, made, verbatim={"move": sent} if signed.signature else None)


def require_unpaused(match: Match) -> None:
    if match.paused:
        who = "Its director can resume" if match.terms.tournament else "Any player can propose"
        what = "the tournament" if match.terms.tournament else "`resume`"
        raise Problem("wrong-status", f"The match is paused. {who} {what}.")


def default_move(pending: PendingEvents, by: By, decision: Decision) -> Event:
    match = pending.match
    return move(pending, by, decision.ask.seat, match.game.default(match.state, decision.ask))


def resign(pending: PendingEvents, seat: Seat, signed: Signed = UNSIGNED) -> Event:
    match = pending.match
    if match.status != "playing":
        hint = " Leave or cancel it instead." if match.status == "waiting" else ""
        raise Problem("wrong-status", f"The match is {match.status}, not being played.{hint}")
    if match.seats[seat].status != "playing":
        how = match.seats[seat].status.replace("removed", "been removed")
        raise Problem("wrong-status", f"You have already {how}.")
    resigned = SeatResigned(**signed._asdict(), **leaving(pending, seat))
    return pending.record("player", seat, resigned)


def leaving(pending: PendingEvents, seat: Seat) -> dict[str, Any]:
    """Runs the rules for a seat that leaves. Returns the fields of the `GameStep` to record."""
    table = pending.table(leaving=seat)
    pending.match.game.leave(table, seat)
    return _consequences(pending, table, {})


def credit(pending: PendingEvents, began: int, ended: int) -> Event:
    """Gives each open decision, or `join_by`, the part of an outage that it ran through."""
    asked = [
        decision._replace(deadline=decision.deadline + lost).asked()
        for decision in pending.match.decisions.values()
        if (lost := ended - max(began, decision.opened_at)) > 0
    ]
    join_by = _later_join_by(pending.match, began, ended)
    credited = ClockCredited(began=stamp(began), ended=stamp(ended), asked=asked, join_by=join_by)
    return pending.record("server", None, credited)


def renew(pending: PendingEvents, backup_at: int) -> Event:
    """After a restore, opens each decision afresh: under a new id, and with all of its time."""
    match = pending.match
    asked = [
        _opened(pending, d.ask, match.seats[seat].bank_ms) for seat, d in match.decisions.items()
    ]
    join_by = _later_join_by(match, backup_at, pending.at)
    restored = MatchRestored(backup_at=stamp(backup_at), asked=asked, join_by=join_by)
    return pending.record("server", None, restored)


def _later_join_by(match: Match, began: int, ended: int) -> str | None:
    if match.status != "waiting" or match.join_by is None:
        return None
    return stamp(match.join_by + max(0, ended - max(began, match.created_at)))


def _opened(pending: PendingEvents, ask: Ask, bank_ms: int) -> Asked:
    deadline = pending.at + pending.match.terms.clock.allowance_ms(ask.reaction) + bank_ms
    return Decision(decision_id(pending.match.seq + 1, ask.seat), ask, pending.at, deadline).asked()


def _consequences(
    pending: PendingEvents, table: SeededTable, answered: dict[Seat, int]
) -> dict[str, Any]:
    """Returns the fields of a `GameStep`, from the table on which the rules have just run.

    `answered` maps the seat that has just answered, if any, to what is left in its bank.
    """
    match, asked = pending.match, []
    result = outcome(match.game, table.state, len(match.seats))
    for ask in () if result else match.game.asks(table.state):
        standing = match.decisions.get(ask.seat)
        if standing is None or standing.ask != ask or ask.seat in answered:
            bank = answered.get(ask.seat, match.seats[ask.seat].bank_ms)
            asked.append(_opened(pending, ask, bank))
    return {
        "effects": tuple(table.effects),
        "asked": tuple(asked),
        "draws": None if table.chance.drawn == match.drawn else table.chance.drawn,
        "result": MatchResult.of(result),
    }
