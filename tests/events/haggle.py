"""A tiny game for two that has an offer, and a decision that the next turn overtakes."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from games.edition import Edition
from games.game import Game
from games.protocol import (
    Ask,
    Choices,
    Move,
    OfferClosed,
    OfferRepeated,
    PublicEffect,
    Result,
    State,
    ranked,
)

TURNS = 6


@dataclass
class Stall(State):
    turn: int = 0
    heckled: bool = False
    offer_to: int | None = None

    def copy(self):
        return replace(self)


@dataclass(frozen=True)
class Options:
    pass


@dataclass(frozen=True)
class Pass(Move):
    type: Literal["pass"] = "pass"


@dataclass(frozen=True)
class Offer(Move):
    anytime = True
    type: Literal["offer"] = "offer"


@dataclass(frozen=True)
class Accept(Move):
    anytime = True
    type: Literal["accept"] = "accept"


@dataclass(frozen=True)
class Changed(PublicEffect[Stall]):
    turn: int
    heckled: bool
    offer_to: int | None
    type: Literal["changed"] = "changed"

    def apply(self, state):
        state.turn, state.heckled, state.offer_to = self.turn, self.heckled, self.offer_to

    def text(self, words):
        return ""


class Haggle(Game):
    key = title = "haggle"
    seat_counts = range(2, 3)
    options_type = Options
    move_types = (Pass, Offer, Accept)
    effect_types = (Changed,)

    def __init__(self):
        super().__init__(Edition(1, {}, {}), {})

    def new_state(self, seats, options):
        return Stall()

    def setup(self, table, first_seat):
        table.emit(Changed(first_seat, False, None, rule="H-1"))

    def asks(self, state):
        asks = [Ask(state.turn % 2, "turn"), Ask(1 - state.turn % 2, "heckle", reaction=True)]
        return asks[: 1 if state.heckled else 2] if state.turn < TURNS else []

    def offers(self, state):
        return [] if state.offer_to is None else [Ask(state.offer_to, "offer")]

    def choices(self, state, ask):
        return Choices([Accept() if ask.kind == "offer" else Pass()])

    def decide(self, table, seat, move):
        state = table.state
        if move == Offer() and state.offer_to == 1 - seat:
            raise OfferRepeated
        if move == Accept() and state.offer_to != seat:
            raise OfferClosed("No offer is open to you.")
        if move.anytime:
            after = (state.turn, state.heckled, 1 - seat if move == Offer() else None)
        elif seat == state.turn % 2:
            after = (state.turn + 1, False, None)
        else:
            after = (state.turn, True, state.offer_to)
        table.emit(Changed(*after, rule="H-2"))

    def default(self, state, ask):
        return Pass()

    def heuristic(self, state, ask, chance):
        return self.choices(state, ask).moves[0]

    def standings(self, state):
        return Result((), ranked([0, 0], [(0,), (0,)]), "closing-time")

    def view(self, state, seat=None):
        return state.copy()

    open_view = view

    def imagine(self, view, chance):
        return view.copy()

    def prompt(self, state, ask, words):
        return ask.kind

    def label(self, state, seat, move, words):
        return move.type

    def turn(self, state):
        return 0

    def prospects(self, state, seat):
        return 0.5

    def inventory(self, state):
        return Counter()
