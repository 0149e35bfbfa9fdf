"""Decides what happens during play: the deal, moves, timeouts, resigning and credit. Pure."""

from typing import Any

from events.event import By, Event
from events.match.chance import SeededChance
from events.match.decisions import Decision, decision_id
from events.match.pending_events import Draft
from events.problem import Problem
from events.times import stamp
from games.outcome import outcome
from games.protocol import Ask, Move, Seat, Table
from games.shapes import Json, plain


def start(draft: Draft) -> Event:
    match = draft.match
    match.open_table()
    chance = draft.chance()
    first_seat = match.terms.first_seat
    if first_seat is None:
        first_seat = chance.roll(len(match.chairs), "first seat") - 1
    table = Table(match.state, chance)
    match.game.setup(table, first_seat)
    data = {"first_seat": first_seat, **_consequences(draft, table, chance, {})}
    return draft.record("match.started", "server", None, data)


def move(draft: Draft, by: By, seat: Seat, chosen: Move) -> Event:
    """Answers the seat's open decision, or none if the move is one for any time."""
    match = draft.match
    data: Json = {"decision": None, "move": plain(chosen)}
    banks = {}
    if not chosen.anytime:
        data["decision"] = match.decisions[seat].id
        chair = match.chair_after(seat, draft.at, timed_out=by == "timeout")
        banks[seat] = chair.bank_ms
        limit = match.terms.clock.forfeit_after
        if chair.status == "playing" and not chair.is_bot and chair.timeouts_in_a_row == limit:
            data["forfeited"] = True
            match.depart(seat, "forfeited")
    chance = draft.chance()
    table = Table(match.state, chance)
    match.game.decide(table, seat, chosen)
    return draft.record("move.made", by, seat, data | _consequences(draft, table, chance, banks))


def default_move(draft: Draft, by: By, decision: Decision) -> Event:
    match = draft.match
    return move(draft, by, decision.ask.seat, match.game.default(match.state, decision.ask))


def resign(draft: Draft, seat: Seat) -> Event:
    match = draft.match
    if match.status != "playing":
        hint = " Leave or cancel it instead." if match.status == "waiting" else ""
        raise Problem("wrong-status", f"The match is {match.status}, not being played.{hint}")
    if match.chairs[seat].status != "playing":
        raise Problem("wrong-status", f"You have already {match.chairs[seat].status}.")
    match.depart(seat, "resigned")
    result = outcome(match.game, match.state, len(match.chairs))
    return draft.record(
        "seat.resigned", "player", seat, {"result": plain(result)} if result else {}
    )


def credit(draft: Draft, began: int, ended: int) -> Event:
    """Gives each open decision back the part of an outage through which it was open."""
    asked = [
        decision._replace(deadline=decision.deadline + lost).asked()
        for decision in draft.match.decisions.values()
        if (lost := ended - max(began, decision.opened_at)) > 0
    ]
    data = {"from": stamp(began), "to": stamp(ended), "asked": asked}
    return draft.record("clock.credited", "server", None, data)


def renew(draft: Draft, backup_at: int) -> Event:
    """After a restore, opens each decision afresh: under a new id, and with all of its time."""
    match = draft.match
    asked = [
        _opened(draft, d.ask, match.chairs[seat].bank_ms) for seat, d in match.decisions.items()
    ]
    data = {"backup_at": stamp(backup_at), "asked": asked}
    return draft.record("match.restored", "server", None, data)


def _opened(draft: Draft, ask: Ask, bank_ms: int) -> Json:
    deadline = draft.at + draft.match.terms.clock.allowance_ms(ask.reaction) + bank_ms
    return Decision(decision_id(draft.match.seq + 1, ask.seat), ask, draft.at, deadline).asked()


def _consequences(
    draft: Draft, table: Table[Any], chance: SeededChance, answered: dict[Seat, int]
) -> Json:
    """`answered` maps the seat that has just answered, if any, to what is left in its bank."""
    match = draft.match
    data: Json = {"effects": plain(table.effects), "asked": []}
    if chance.drawn != match.drawn:
        data["draws"] = chance.drawn
    if result := outcome(match.game, match.state, len(match.chairs)):
        return data | {"result": plain(result)}
    for ask in match.game.asks(match.state):
        standing = match.decisions.get(ask.seat)
        if standing is None or standing.ask != ask or ask.seat in answered:
            bank = answered.get(ask.seat, match.chairs[ask.seat].bank_ms)
            data["asked"].append(_opened(draft, ask, bank))
    return data
