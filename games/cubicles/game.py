"""Cubicles, Copiers, and Coed Softball Teams, as the referee sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from games.chance import Chance
from games.cubicles import actions, choices, play, refusals, strategy, swaps, wording
from games.cubicles.cards import CARD_TYPES, Deck
from games.cubicles.effects import EFFECT_TYPES
from games.cubicles.moves import MOVE_TYPES, Attack, Bid, Defend, Draw, EndTurn, Pass, Play
from games.cubicles.state import State
from games.cubicles.view import View, imagine, open_view, view
from games.edition import Edition
from games.game import Game, Variant
from games.protocol import Ask, Choices, Move, Result, Seat, Table, Words, described, ranked


@dataclass(frozen=True)
class Options:
    """The ways to vary Cubicles."""

    auction: bool = field(
        default=False, metadata=described("Other seats may raise a bid, in steps of $5,000.")
    )
    rotate_start: bool = field(
        default=False,
        metadata=described("The start moves on each Quarter. Best with three or more seats."),
    )


class Cubicles(Game[State, Options, View]):
    key = "cubicles"
    title = "Cubicles, Copiers, and Coed Softball Teams"
    summary = "Hire a staff, scheme and swap, and run every rival's budget down to nothing."
    credit = (
        "From a draft rulebook that names no author. The card names, texts and values are our own."
    )
    seat_counts = range(2, 9)
    variants = (
        Variant("two-seats", 2),
        Variant("auction", 3, {"auction": True}),
        Variant("four-seats-rotating", 4, {"rotate_start": True}),
        Variant("eight-seats", 8),
    )
    horizon = 2

    options_type = Options
    view_type = View
    card_types = CARD_TYPES
    move_types = MOVE_TYPES
    effect_types = EFFECT_TYPES

    def __init__(self, version: int) -> None:
        edition = Edition.read("games.cubicles", version)
        self.deck = Deck(edition)
        super().__init__(edition, self.deck.cards)

    def new_state(self, seats: int, options: Options) -> State:
        return State(
            auction=options.auction,
            rotate_start=options.rotate_start,
            corporations=[""] * seats,
            budgets=[0] * seats,
            holdings=[[] for _ in range(seats)],
            hands=[[] for _ in range(seats)],
            places=[0] * seats,
            offers_made=[0] * seats,
            decks={
                "corporations": list(self.deck.corporations),
                "resources": list(self.deck.resources),
                "events": self.deck.event_copies[:],
            },
            discards={"resources": [], "events": []},
        )

    def setup(self, table: Table[State], first_seat: Seat) -> None:
        play.set_up(table, self.deck, first_seat)

    def asks(self, state: State) -> Sequence[Ask]:
        if state.fight:
            return (Ask(state.fight.defender, "defence", reaction=True),)
        if state.lot:
            return (Ask(state.lot.asked, "auction", reaction=True),)
        return () if state.step == "over" else (Ask(state.turn, state.step),)

    def offers(self, state: State) -> Sequence[Ask]:
        return [Ask(seat, "offer") for seat in sorted({offer.to for offer in state.open_offers})]

    def choices(self, state: State, ask: Ask) -> Choices:
        return choices.choices(state, self.deck, ask)

    def anytime(self, state: State, seat: Seat) -> Sequence[Move]:
        return choices.anytime(state, self.deck, seat)

    def prompt(self, state: State, ask: Ask, words: Words) -> str:
        return wording.prompt(state, self.deck, ask, words)

    def label(self, state: State, seat: Seat, move: Move, words: Words) -> str:
        return wording.label(state, self.deck, seat, move, words)

    def decide(self, table: Table[State], seat: Seat, move: Move) -> None:
        if move.anytime:
            swaps.decide(table, self.deck, seat, move)
            return
        refusals.check(table.state, self.deck, seat, move)
        match move:
            case Pass():
                play.pass_by(table, seat)
            case Bid():
                play.bid(table, seat, move)
            case Draw():
                play.take_draw(table, self.deck, seat)
            case Play():
                actions.play_card(table, self.deck, seat, move)
            case Attack():
                play.attack(table, seat, move)
            case Defend():
                play.defend(table, self.deck, seat, move)
            case EndTurn():
                play.end_turn(table, seat, move)

    def default(self, state: State, ask: Ask) -> Move:
        return choices.default_move(state, self.deck, ask)

    def standings(self, state: State) -> Result:
        merits = [(-state.places[seat], state.budgets[seat]) for seat in state.seats]
        places = ranked(state.budgets, merits)
        if state.step != "over":
            return Result((), places, "budgets")
        return Result(tuple(state.order), places, "bankruptcy" if state.order else "all-bankrupt")

    def sides(self, state: State, seats: int) -> Sequence[Sequence[Seat]]:
        return [(seat,) for seat in state.round_from(0)]

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, self.deck, seat)

    def open_view(self, state: State) -> View:
        return open_view(state, self.deck)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, self.deck, chance)

    def heuristic(self, state: State, ask: Ask, chance: Chance) -> Move:
        return strategy.heuristic(state, self.deck, ask)

    def turn(self, state: State) -> int:
        return state.quarter

    def prospects(self, state: State, seat: Seat) -> float:
        return strategy.prospects(state, self.deck, seat)

    def inventory(self, state: State) -> Counter[str]:
        piles = (*state.decks.values(), *state.discards.values(), *state.holdings, *state.hands)
        things = Counter(chain(filter(None, state.corporations), state.pool, *piles))
        things["dollars"] = sum(state.budgets) + state.bank
        return things
