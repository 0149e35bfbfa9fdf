"""Hands a checked move to the rules that play it."""

from games.cubicles import play
from games.cubicles.actions import play_card
from games.cubicles.cards import Deck
from games.cubicles.moves import Attack, Bid, Defend, Draw, EndTurn, Pass, Play
from games.cubicles.state import State
from games.protocol import Move, Seat, Table


def make(table: Table[State], deck: Deck, seat: Seat, move: Move) -> None:
    match move:
        case Pass():
            play.pass_by(table, seat, deck)
        case Bid():
            play.bid(table, seat, move)
        case Draw():
            play.take_draw(table, deck, seat)
        case Play():
            play_card(table, deck, seat, move)
        case Attack():
            play.attack(table, seat, move)
        case Defend():
            play.defend(table, deck, seat, move)
        case EndTurn():
            play.end_turn(table, seat, move)
