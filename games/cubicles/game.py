"""Cubicles, Copiers, and Coed Softball Teams, as the referee sees it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from games.chance import Chance
from games.cubicles import choices, dispatch, leaving, play, refusals, strategy, swaps, wording
from games.cubicles.cards import CARD_TYPES, Deck
from games.cubicles.effects import EFFECT_TYPES, EFFECT_TYPES_2
from games.cubicles.foresight import CubiclesForesight
from games.cubicles.moves import MOVE_TYPES
from games.cubicles.options import VARIANTS, VARIANTS_2, Options, Options2
from games.cubicles.state import State
from games.cubicles.view import View, View2, imagine, open_view, view
from games.edition import Edition
from games.game import Game, Variant
from games.outcome import LAST_SIDE_LEFT
from games.protocol import Ask, Choices, Effect, Move, Result, Seat, Table, Words, ranked


class Cubicles(Game[State, Options, View]):
    key = "cubicles"
    title = "Cubicles, Copiers, and Coed Softball Teams"
    summary = "Hire a staff, scheme and swap, and run every rival's budget down to nothing."
    credit = (
        "From a draft rulebook that names no author. The card names, texts and values are our own."
    )
    seat_counts = range(2, 9)
    variants: Sequence[Variant] = VARIANTS
    horizon = 2

    options_type: type[Options] = Options
    view_type: type[View] = View
    card_types = CARD_TYPES
    move_types = MOVE_TYPES
    effect_types: Sequence[type[Effect[State]]] = EFFECT_TYPES

    def __init__(self, version: int) -> None:
        edition = Edition.read("games.cubicles", version)
        self.deck = Deck(edition)
        self.foresight = CubiclesForesight(self.deck)
        super().__init__(edition, self.deck.cards)
        if version > 1:
            self.options_type, self.view_type = Options2, View2
            self.variants, self.effect_types = VARIANTS_2, EFFECT_TYPES_2

    def new_state(self, seats: int, options: Options) -> State:
        return State(
            auction=options.auction,
            rotate_start=options.rotate_start,
            version=self.version,
            late_charge=isinstance(options, Options2) and options.late_charge,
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
        if self.version > 1 and seat in table.state.departed:
            # The timeout that forfeits a seat. Played out, its move could bankrupt the last rival.
            self.leave(table, seat)
            return
        dispatch.make(table, self.deck, seat, move)

    def leave(self, table: Table[State], seat: Seat) -> None:
        if self.version > 1:
            leaving.leave(table, self.deck, seat)

    def default(self, state: State, ask: Ask) -> Move:
        return choices.default_move(state, self.deck, ask)

    def standings(self, state: State) -> Result:
        merits = [(-state.places[seat], state.budgets[seat]) for seat in state.seats]
        places = ranked(state.budgets, merits)
        if state.step != "over":
            return Result((), places, "budgets")
        # A runner-up that is out with money in hand has left.
        if any(state.places[seat] == 2 and state.budgets[seat] for seat in state.seats):
            return Result(tuple(state.order), places, LAST_SIDE_LEFT)
        return Result(tuple(state.order), places, "bankruptcy" if state.order else "all-bankrupt")

    def sides(self, state: State, seats: int) -> Sequence[Sequence[Seat]]:
        return [(seat,) for seat in state.round_from(0)]

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, self.deck, seat)

    def open_view(self, state: State) -> View:
        return open_view(state, self.deck)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, self.deck, chance, self.version)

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
