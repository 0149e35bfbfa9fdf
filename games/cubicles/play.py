"""The course of a game, from the deal to the last firm. Moves arrive here already checked."""

from collections.abc import Iterator, Sequence

from games.cubicles.cards import Deck
from games.cubicles.effects.actions import AttackMade, FightSettled, FirmFolded, MoneyLost
from games.cubicles.effects.quarters import (
    BidMade,
    CardsDiscarded,
    DeckRefilled,
    DeckShuffled,
    EventsDrawn,
    EventsSeen,
    FirmFounded,
    GameEnded,
    HiringPassed,
    PoolRefreshed,
    QuarterStarted,
    ResourceBought,
    StallCharged,
    StepReached,
    TurnStarted,
)
from games.cubicles.firm import Firm
from games.cubicles.moves import Attack, Bid, Defend, EndTurn
from games.cubicles.state import (
    BASE_BUDGET,
    HAND_SIZE,
    POINT,
    POOL_SIZE,
    Pile,
    State,
    Step,
)
from games.protocol import Seat, Table

NEXT_STEP: dict[Step, Step] = {
    "draw": "wagons",
    "wagons": "attack",
    "attack": "cya",
    "cya": "discard",
}


def set_up(table: Table[State], deck: Deck, first_seat: Seat) -> None:
    shuffle(table, "resources", rule="CU-3")
    shuffle(table, "events", rule="CU-3")
    shuffle(table, "corporations", rule="CU-1")
    for seat in table.state.seats:
        corporation = deck.corporations[table.state.decks["corporations"][0]]
        die = table.chance.roll(6, "budget")
        budget = BASE_BUDGET + die * POINT + corporation.bonus
        table.emit(FirmFounded(seat, corporation.key, die, budget, rule="CU-2"))
    start_quarter(table, first_seat, rule="CU-4")


def shuffle(table: Table[State], pile: Pile, rule: str) -> None:
    order = tuple(table.chance.shuffled(table.state.decks[pile], pile))
    table.emit(DeckShuffled(pile, order, rule=rule))


def off_the_top(table: Table[State], pile: Pile, count: int) -> Iterator[tuple[str, ...]]:
    """Up to `count` cards, in runs that the caller takes. An empty deck is refilled between."""
    state = table.state
    while count and (state.decks[pile] or state.discards[pile]):
        if not state.decks[pile]:
            table.emit(DeckRefilled(pile, rule="CU-24"))
            shuffle(table, pile, rule="CU-24")
        cards = tuple(state.decks[pile][:count])
        count -= len(cards)
        yield cards


def draw(table: Table[State], seat: Seat, count: int, rule: str) -> None:
    for cards in off_the_top(table, "events", count):
        table.emit(EventsDrawn(seat, len(cards), rule=rule))
        table.emit(EventsSeen(seat, cards, rule="CU-37"))


def start_quarter(table: Table[State], starter: Seat, rule: str) -> None:
    state = table.state
    table.emit(QuarterStarted(state.quarter + 1, starter, rule=rule))
    for cards in off_the_top(table, "resources", POOL_SIZE - len(state.pool)):
        table.emit(PoolRefreshed(cards, rule="CU-7"))
    end_hiring_if_done(table)


def bid(table: Table[State], seat: Seat, move: Bid) -> None:
    if table.state.auction:
        table.emit(BidMade(seat, move.card, move.amount, rule="CU-9"))
    else:
        table.emit(ResourceBought(seat, move.card, move.amount, rule="CU-8"))
        end_hiring_if_done(table)


def pass_by(table: Table[State], seat: Seat, deck: Deck | None = None) -> None:
    """Passes a step, or in hiring. Rules version 1 has no rebates, so it needs no `deck`."""
    state = table.state
    if state.step != "hiring":
        table.emit(StepReached(NEXT_STEP[state.step], rule="CU-12"))
        return
    table.emit(HiringPassed(seat, rule="CU-9" if state.lot else "CU-10"))
    if (lot := state.lot) and lot.asked == lot.bidder:
        rebate = Firm(state, deck, lot.bidder).rebate(lot.card) if deck else 0
        table.emit(ResourceBought(lot.bidder, lot.card, lot.amount - rebate, rule="CU-9"))
    end_hiring_if_done(table)


def end_hiring_if_done(table: Table[State]) -> None:
    state = table.state
    if state.pool and state.passes < len(state.order):
        return
    if state.quarter == 1:
        for seat in state.order:
            draw(table, seat, HAND_SIZE, rule="CU-11")
    start_turn(table, state.order[0])


def start_turn(table: Table[State], seat: Seat) -> None:
    table.emit(TurnStarted(seat, "draw" if table.state.quarter > 1 else "wagons", rule="CU-5"))


def take_draw(table: Table[State], deck: Deck, seat: Seat) -> None:
    more = 0 if table.state.hands[seat] else Firm(table.state, deck, seat).perk("refill")
    draw(table, seat, 1 + more, rule="CU-11")
    table.emit(StepReached("wagons", rule="CU-12"))


def attack(table: Table[State], seat: Seat, move: Attack) -> None:
    table.emit(AttackMade(seat, move.rival, move.attackers, rule="CU-16"))


def defend(table: Table[State], deck: Deck, seat: Seat, move: Defend) -> None:
    state = table.state
    assert state.fight
    attacker, defender = Firm(state, deck, state.turn), Firm(state, deck, seat)
    skillz, clout = attacker.attack(state.fight.attackers), defender.defence(move.defenders)
    rule = "CU-21" if skillz == clout else "CU-18"
    table.emit(FightSettled(seat, move.defenders, skillz, clout, rule=rule))
    if damage := defender.damage(attacker, skillz - clout):
        charge(table, [seat], damage, rule="CU-20")


def charge(table: Table[State], seats: Sequence[Seat], amount: int, rule: str) -> None:
    """Poorest first, level seats together, until at most one seat is left."""
    state, budgets = table.state, table.state.budgets[:]
    for budget in sorted({budgets[seat] for seat in seats}):
        place = len(state.order)
        for seat in (seat for seat in seats if budgets[seat] == budget):
            table.emit(MoneyLost(seat, min(amount, budget), rule=rule))
            if amount >= budget:
                fold(table, seat, place)
        if len(left := state.order) < 2:
            table.emit(GameEnded(left[0] if left else None, rule="CU-35" if left else "CU-34"))
            return


def fold(table: Table[State], seat: Seat, place: int) -> None:
    table.emit(FirmFolded(seat, place, rule="CU-33"))
    discard_all(table, seat, rule="CU-33")


def discard_all(table: Table[State], seat: Seat, rule: str) -> None:
    if cards := (*table.state.holdings[seat], *sorted(table.state.hands[seat])):
        table.emit(CardsDiscarded(seat, cards, rule=rule))


def end_turn(table: Table[State], seat: Seat, move: EndTurn) -> None:
    if cards := (move.discard, *move.excess) if move.discard else move.excess:
        table.emit(CardsDiscarded(seat, cards, rule="CU-23"))
    next_turn(table)


def next_turn(table: Table[State]) -> None:
    if waiting := table.state.yet_to_play():
        start_turn(table, waiting[0])
    else:
        end_quarter(table)


def end_quarter(table: Table[State]) -> None:
    state = table.state
    if amount := stall_charge(state):
        table.emit(StallCharged(amount, rule="CU-36"))
        charge(table, state.order, amount, rule="CU-36")
    if state.step == "over":
        return
    if state.rotate_start:
        start_quarter(table, state.rivals(state.starter)[0], rule="CU-6")
    else:
        start_quarter(table, state.order[0], rule="CU-5")


def stall_charge(state: State) -> int:
    """What every seat loses at the end of this Quarter."""
    return max(0, state.quarter - state.first_stall + 1) * POINT
