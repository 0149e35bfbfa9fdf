"""What Events, and Assets that are used like them, do."""

from collections.abc import Sequence

from games.cubicles.cards import Asset, Deck, Event
from games.cubicles.effects.actions import (
    AssetUsed,
    ChargeAvoided,
    CoverAdded,
    EmployeeDelegated,
    EventPlayed,
    MoneyGained,
    SoftballPlayed,
    StaffBoosted,
)
from games.cubicles.effects.quarters import CardsDiscarded
from games.cubicles.firm import Firm
from games.cubicles.moves import Play
from games.cubicles.play import charge, draw, next_turn
from games.cubicles.state import State
from games.protocol import Seat, Table


def play_card(table: Table[State], deck: Deck, seat: Seat, move: Play) -> None:
    state, card = table.state, deck.actions[move.card]
    if isinstance(card, Event):
        table.emit(EventPlayed(seat, card.key, rule="CU-13"))
    else:
        table.emit(AssetUsed(seat, card.key, rule="CU-30"))
    act(table, deck, seat, card, move)
    # A softball game can put out the seat that called it.
    if state.places[state.turn] and state.step != "over":
        next_turn(table)


def act(table: Table[State], deck: Deck, seat: Seat, card: Event | Asset, move: Play) -> None:
    state, amount = table.state, card.amount
    rule = "CU-14" if isinstance(card, Event) else "CU-15"
    match card.action, move.rival, move.target:
        case "gain", _, _:
            table.emit(MoneyGained(seat, amount, rule=rule))
        case "draw", _, _:
            draw(table, seat, amount, rule=rule)
        case "cover", _, _:
            table.emit(CoverAdded(amount, rule=rule))
        case "audit", _, _:
            fine(table, deck, state.rivals(seat), amount)
        case "morale", _, _ if staff := Firm(state, deck, seat).staff:
            table.emit(StaffBoosted(tuple(staff), 0, amount, rule=rule))
        case "fine", int(rival), _:
            fine(table, deck, [rival], amount)
        case "skillz", _, str(target):
            table.emit(StaffBoosted((target,), amount, 0, rule=rule))
        case "clout", _, str(target):
            table.emit(StaffBoosted((target,), 0, amount, rule=rule))
        case "delegate", _, str(target):
            table.emit(EmployeeDelegated(target, rule=rule))
        case "fire" | "remove", _, str(target):
            owner = next(other for other in state.seats if target in state.holdings[other])
            table.emit(CardsDiscarded(owner, (target,), rule=rule))
        case "softball", int(rival), str(captain):
            fine(table, deck, softball_losers(table, deck, seat, rival, captain), amount)


def softball_losers(
    table: Table[State], deck: Deck, seat: Seat, rival: Seat, captain: str
) -> list[Seat]:
    table.emit(EmployeeDelegated(captain, rule="CU-14"))
    skillz = Firm(table.state, deck, seat).skillz(captain)
    die, rival_die = table.chance.roll(6, "softball"), table.chance.roll(6, "softball")
    table.emit(SoftballPlayed(seat, rival, die, skillz, rival_die, rule="CU-14"))
    if die + skillz == rival_die:
        return []
    return [rival if die + skillz > rival_die else seat]


def fine(table: Table[State], deck: Deck, seats: Sequence[Seat], amount: int) -> None:
    immune = [seat for seat in seats if Firm(table.state, deck, seat).perk("immunity")]
    for seat in immune:
        table.emit(ChargeAvoided(seat, rule="CU-15"))
    charge(table, [seat for seat in seats if seat not in immune], amount, rule="CU-14")
