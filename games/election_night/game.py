"""Election Night in America, as the referee sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import get_args

from marshmallow.validate import OneOf

from games.chance import Chance
from games.edition import Edition
from games.election_night import play, refusals, strategy, wording
from games.election_night.cards import CARD_TYPES, Apportionment, Box, by_type, keys_of
from games.election_night.choices import choices
from games.election_night.effects import EFFECT_TYPES
from games.election_night.foresight import ElectionForesight
from games.election_night.moves import MOVE_TYPES
from games.election_night.payments import votes_of
from games.election_night.state import MAJORITY, State
from games.election_night.view import View, imagine, open_view, view
from games.game import Game, Variant
from games.protocol import (
    Ask,
    BadSetup,
    Choices,
    Move,
    Result,
    Seat,
    Table,
    Words,
    described,
    ranked,
)
from games.shapes import StrictInteger

ABOUT_YEAR = described("The election whose electoral votes the states have: 2012 or 2024.")
# A Literal's own field would take 2024.0.
YEAR = StrictInteger(load_default=2024, validate=OneOf(get_args(Apportionment)), **ABOUT_YEAR)


@dataclass(frozen=True)
class Options:
    """The options of Election Night in America."""

    apportionment: Apportionment = field(
        default=2024, metadata={"marshmallow_field": YEAR, **ABOUT_YEAR}
    )
    running_mates: bool = field(
        default=False, metadata=described("Each candidate has a running mate. Two seats only.")
    )


class ElectionNight(Game[State, Options, View]):
    key = "election-night"
    title = "Election Night in America"
    summary = "Roll for influence, spend it to carry the states, and be first to 270 votes."
    credit = (
        "Developed by Thomas Rende for Cosmic Dice Games. "
        "The card names, texts and values are our own."
    )
    seat_counts = range(2, 5)
    variants = (
        Variant("two-seats", 2),
        Variant("running-mates", 2, {"running_mates": True}),
        Variant("three-seats", 3),
        Variant("teams", 4),
        Variant("votes-of-2012", 2, {"apportionment": 2012}),
    )
    horizon = 4

    options_type = Options
    view_type = View
    card_types = CARD_TYPES
    move_types = MOVE_TYPES
    effect_types = EFFECT_TYPES

    def __init__(self, version: int) -> None:
        edition = Edition.read("games.election_night", version)
        self.box = Box(edition)
        self.foresight = ElectionForesight(self.box)
        super().__init__(edition, self.box.cards)

    def check(self, seats: int, options: Options) -> None:
        super().check(seats, options)
        if options.running_mates and seats != 2:
            raise BadSetup("options.running_mates", f"Running mates need 2 seats, not {seats}.")

    def new_state(self, seats: int, options: Options) -> State:
        return State(
            version=self.version,
            apportionment=options.apportionment,
            running_mates=options.running_mates,
            tickets=[None] * seats,
            votes=[0] * seats,
            won=[()] * seats,
            hands=[by_type(()) for _ in range(seats)],
            decks=self.box.decks[:],
            discards=by_type(()),
            state_deck=tuple(self.box.states),
        )

    def setup(self, table: Table[State], first_seat: Seat) -> None:
        play.set_up(table, first_seat)

    def asks(self, state: State) -> Sequence[Ask]:
        if state.phase == "partner":
            return (Ask(state.partner(state.turn), "partner", reaction=True),)
        return () if state.verdict else (Ask(state.turn, state.phase),)

    def choices(self, state: State, ask: Ask) -> Choices:
        return choices(state, self.box, ask.seat)

    def prompt(self, state: State, ask: Ask, words: Words) -> str:
        return wording.prompt(state, words)

    def label(self, state: State, seat: Seat, move: Move, words: Words) -> str:
        return wording.label(state, self.box, seat, move, words)

    def decide(self, table: Table[State], seat: Seat, move: Move) -> None:
        refusals.check(table.state, self.box, seat, move)
        play.make(table, self.box, seat, move)

    def leave(self, table: Table[State], seat: Seat) -> None:
        play.leave(table, seat)

    def default(self, state: State, ask: Ask) -> Move:
        return self.choices(state, ask).moves[0]

    def standings(self, state: State) -> Result:
        verdict = state.verdict
        winners = state.side(verdict.president) if verdict and verdict.president is not None else ()
        pledger = verdict.vice_president if verdict and verdict.reason == "pledge" else None
        merits = [(s in winners, s == pledger, state.side_votes(s)) for s in state.seats]
        reason: str = verdict.reason if verdict else "count"
        if reason == "majority" and state.side_votes(winners[0]) < MAJORITY:
            reason = "most-votes"
        return Result(winners, ranked(state.votes, merits), reason)

    def sides(self, state: State, seats: int) -> Sequence[Sequence[Seat]]:
        return list(dict.fromkeys(map(state.side, state.seats)))

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, self.box, seat)

    def open_view(self, state: State) -> View:
        return open_view(state, self.box)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, self.box, chance, self.version)

    def heuristic(self, state: State, ask: Ask, chance: Chance) -> Move:
        return strategy.heuristic(state, self.box, ask.seat, chance)

    def turn(self, state: State) -> int:
        return state.turn_number

    def prospects(self, state: State, seat: Seat) -> float:
        return strategy.prospects(state, self.box, seat)

    def inventory(self, state: State) -> Counter[str]:
        influence = map(keys_of, (state.decks, state.discards, *state.hands))
        unclaimed = state.state_deck + state.row
        things = Counter(chain(*influence, unclaimed, *state.won))
        things["votes"] = sum(state.votes) + sum(votes_of(state, self.box, k) for k in unclaimed)
        return things
