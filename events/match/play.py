"""Decides what happens during play: the deal, moves, timeouts, resigning and credit. Pure."""

from typing import Any

from events.event import By, Event
from events.match.chance import SeededChance
from events.match.decisions import Decision, decision_id
from events.match.pending_events import PendingEvents
from events.problem import Problem
from events.times import stamp
from games.outcome import outcome
from games.protocol import Ask, Move, Seat, Table
from games.shapes import Json, plain


def start(pending: PendingEvents) -> Event:
    match = pending.match
    match.open_table()
    chance = pending.chance()
    first_seat = match.terms.first_seat
    if first_seat is None:
        first_seat = chance.roll(len(match.seats), "first seat") - 1
    table = Table(match.state, chance)
    match.game.setup(table, first_seat)
    data = {"first_seat": first_seat, **_consequences(pending, table, chance, {})}
    return pending.record("match.started", "server", None, data)


def move(pending: PendingEvents, by: By, seat: Seat, chosen: Move) -> Event:
    """Answers the seat's open decision, or none if the move is one for any time."""
    match = pending.match
    data: Json = {"decision": None, "move": plain(chosen)}
    banks = {}
    if not chosen.anytime:
        data["decision"] = match.decisions[seat].id
        seat_state = match.seat_after(seat, pending.at, timed_out=by == "timeout")
        banks[seat] = seat_state.bank_ms
        limit = match.terms.clock.forfeit_after
        if (
            seat_state.status == "playing"
            and not seat_state.is_bot
            and seat_state.timeouts_in_a_row == limit
        ):
            data["forfeited"] = True
            match.depart(seat, "forfeited")
    chance = pending.chance()
    table = Table(match.state, chance)
    match.game.decide(table, seat, chosen)
    return pending.record(
        "move.made", by, seat, data | _consequences(pending, table, chance, banks)
    )


def default_move(pending: PendingEvents, by: By, decision: Decision) -> Event:
    match = pending.match
    return move(pending, by, decision.ask.seat, match.game.default(match.state, decision.ask))


def resign(pending: PendingEvents, seat: Seat) -> Event:
    match = pending.match
    if match.status != "playing":
        hint = " Leave or cancel it instead." if match.status == "waiting" else ""
        raise Problem("wrong-status", f"The match is {match.status}, not being played.{hint}")
    if match.seats[seat].status != "playing":
        raise Problem("wrong-status", f"You have already {match.seats[seat].status}.")
    match.depart(seat, "resigned")
    result = outcome(match.game, match.state, len(match.seats))
    return pending.record(
        "seat.resigned", "player", seat, {"result": plain(result)} if result else {}
    )


def credit(pending: PendingEvents, began: int, ended: int) -> Event:
    """Gives each open decision back the part of an outage through which it was open."""
    asked = [
        decision._replace(deadline=decision.deadline + lost).asked()
        for decision in pending.match.decisions.values()
        if (lost := ended - max(began, decision.opened_at)) > 0
    ]
    data = {"from": stamp(began), "to": stamp(ended), "asked": asked}
    return pending.record("clock.credited", "server", None, data)


def renew(pending: PendingEvents, backup_at: int) -> Event:
    """After a restore, opens each decision afresh: under a new id, and with all of its time."""
    match = pending.match
    asked = [
        _opened(pending, d.ask, match.seats[seat].bank_ms) for seat, d in match.decisions.items()
    ]
    data = {"backup_at": stamp(backup_at), "asked": asked}
    return pending.record("match.restored", "server", None, data)


def _opened(pending: PendingEvents, ask: Ask, bank_ms: int) -> Json:
    deadline = pending.at + pending.match.terms.clock.allowance_ms(ask.reaction) + bank_ms
    return Decision(decision_id(pending.match.seq + 1, ask.seat), ask, pending.at, deadline).asked()


def _consequences(
    pending: PendingEvents, table: Table[Any], chance: SeededChance, answered: dict[Seat, int]
) -> Json:
    """`answered` maps the seat that has just answered, if any, to what is left in its bank."""
    match = pending.match
    data: Json = {"effects": plain(table.effects), "asked": []}
    if chance.drawn != match.drawn:
        data["draws"] = chance.drawn
    if result := outcome(match.game, match.state, len(match.seats)):
        return data | {"result": plain(result)}
    for ask in match.game.asks(match.state):
        standing = match.decisions.get(ask.seat)
        if standing is None or standing.ask != ask or ask.seat in answered:
            bank = answered.get(ask.seat, match.seats[ask.seat].bank_ms)
            data["asked"].append(_opened(pending, ask, bank))
    return data
