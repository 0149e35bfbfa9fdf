"""From rules version 2, a seat that resigns or forfeits is out at once, and play goes round it."""

from games.cubicles import play
from games.cubicles.cards import Deck
from games.cubicles.effects.leaving import (
    AuctionCancelled,
    FightCancelled,
    FirmClosed,
    HiringResumed,
)
from games.cubicles.effects.quarters import GameEnded
from games.cubicles.state import State
from games.protocol import Seat, Table

RULE = "CU-39"


def leave(table: Table[State], deck: Deck, seat: Seat) -> None:
    """Closes a seat's firm, unless it is already out or the game is over."""
    state = table.state
    if state.places[seat] or state.step == "over":
        return
    rivals, passes = state.rivals(seat), passes_without(state, seat)
    if state.fight and seat in (state.turn, state.fight.defender):
        table.emit(FightCancelled(rule=RULE))
    if state.lot and (seat == state.lot.bidder or len(rivals) == 1):
        table.emit(AuctionCancelled(state.lot.card, rule=RULE))
    table.emit(FirmClosed(seat, len(state.order), rule=RULE))
    play.discard_all(table, seat, rule=RULE)
    if len(rivals) == 1:
        table.emit(GameEnded(rivals[0], rule=RULE))
    elif state.step == "hiring":
        resume_hiring(table, deck, seat, passes)
    elif seat == state.turn:
        play.next_turn(table)


def passes_without(state: State, seat: Seat) -> int:
    """The passes in a row, less this seat's if it made one. An open bid has ended the row."""
    if state.lot:
        return 0
    passed = state.round_from(state.turn)[::-1][: state.passes]
    return state.passes - (seat in passed)


def resume_hiring(table: Table[State], deck: Deck, seat: Seat, passes: int) -> None:
    state = table.state
    # An auction keeps its opener's turn, even if that seat is out: hiring moves on from there.
    turn = state.turn if state.lot else state.round_from(state.turn)[0]
    table.emit(HiringResumed(turn, passes, rule=RULE))
    if state.lot and state.lot.asked == seat:
        play.pass_by(table, seat, deck)
    else:
        play.end_hiring_if_done(table)
