"""What a game must provide. The referee, the API, the bots and the tests know no more than this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from games.chance import Chance
from games.edition import Edition
from games.foresight import Foresight
from games.protocol import Ask, BadSetup, Card, Choices, Effect, Move, Result, S, Seat, Table, Words

Options = TypeVar("Options")
View = TypeVar("View")


@dataclass(frozen=True)
class Variant:
    """A way to play that tests, recordings and benchmarks should cover."""

    name: str
    seats: int
    options: Mapping[str, int | bool] = field(default_factory=dict)


class Game(ABC, Generic[S, Options, View]):
    """One version of one game. An instance holds nothing about any match."""

    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str]
    seat_counts: ClassVar[range]
    variants: Sequence[Variant]
    # How far a search looks ahead, in counts of `turn`.
    horizon: ClassVar[int]
    # With this and trained weights, `search` plays by a value network, and not by `prospects`.
    foresight: Foresight[S] | None = None
    # For a game that plays so differently at three seats or more that it needs other networks.
    large_table_foresight: Foresight[S] | None = None

    # Frozen dataclasses. The API's schemas and the spec are made from them.
    # Those that are not a ClassVar may differ by version.
    options_type: type[Any]
    view_type: type[Any]
    card_types: ClassVar[Sequence[type[Card]]]
    move_types: ClassVar[Sequence[type[Move]]]
    effect_types: Sequence[type[Effect[Any]]]

    def __init__(self, edition: Edition, cards: Mapping[str, Card]) -> None:
        self.version = edition.version
        self.rules = edition.rules
        self.cards_hash = edition.cards_hash
        self.cards = cards

    def check(self, seats: int, options: Options) -> None:
        """Raises BadSetup unless this many seats can play with these options."""
        if seats not in self.seat_counts:
            fewest, most = self.seat_counts[0], self.seat_counts[-1]
            raise BadSetup("seats", f"{self.title} takes {fewest} to {most} seats, not {seats}.")

    @abstractmethod
    def new_state(self, seats: int, options: Options) -> S:
        """The state before any effect: the box, still unopened."""

    @abstractmethod
    def setup(self, table: Table[S], first_seat: Seat) -> None:
        """Shuffles and deals, up to the first decision."""

    @abstractmethod
    def asks(self, state: S) -> Sequence[Ask]:
        """The open decisions: at most one a seat, from public facts only, none once it is over."""

    def offers(self, state: S) -> Sequence[Ask]:
        """One Ask of kind `offer` for each seat with an offer to answer. These have no clock."""
        return ()

    @abstractmethod
    def choices(self, state: S, ask: Ask) -> Choices:
        """At least one legal answer to an Ask from `asks` or `offers`."""

    def anytime(self, state: S, seat: Seat) -> Sequence[Move]:
        """Some legal moves that answer no decision: offers, and answers to them."""
        return ()

    @abstractmethod
    def prompt(self, state: S, ask: Ask, words: Words) -> str:
        """The question, in words."""

    @abstractmethod
    def label(self, state: S, seat: Seat, move: Move, words: Words) -> str:
        """A listed move, in words."""

    @abstractmethod
    def decide(self, table: Table[S], seat: Seat, move: Move) -> None:
        """Plays a move up to the next decision, or raises before it has emitted or drawn anything.

        The seat has an open decision unless `move.anytime`. The move has the right shape, but
        its type and values may be anything. Raises Refusal, OfferClosed or OfferRepeated.
        """

    def leave(self, table: Table[S], seat: Seat) -> None:
        """Emits whatever follows at once when a seat resigns or forfeits. By default, nothing.

        The seat is already in `state.departed`. After a forfeit, its default move has been played,
        and may have ended the game. From version 2, a game ends itself once `sides_left` in
        `games.outcome` gives one side, so that its view and its story name the winner.
        """

    @abstractmethod
    def default(self, state: S, ask: Ask) -> Move:
        """The move after a timeout, chosen from what it can see. Declines an offer."""

    @abstractmethod
    def standings(self, state: S) -> Result:
        """The result, or during play the order so far, with no winners and public scores."""

    def sides(self, state: S, seats: int) -> Sequence[Sequence[Seat]]:
        """The seats that win or lose together, leaving out sides that the rules have put out."""
        return [(seat,) for seat in range(seats)]

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> View:
        """What a seat, or a spectator (None), may know. Built up, never cut down from the state."""

    @abstractmethod
    def open_view(self, state: S) -> View:
        """The referee's view: a spectator's, with the fields for hidden cards filled in."""

    @abstractmethod
    def imagine(self, view: View, chance: Chance) -> S:
        """One whole state that agrees with a seat's view, the rest being dealt by chance."""

    @abstractmethod
    def heuristic(self, state: S, ask: Ask, chance: Chance) -> Move:
        """A good answer by rule of thumb, on an imagined state."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """A count that rises as play goes on. A search compares positions where it is equal."""

    @abstractmethod
    def prospects(self, state: S, seat: Seat) -> float:
        """A guess at the seat's chance of winning, from a whole state in mid-play."""

    @abstractmethod
    def inventory(self, state: S) -> Counter[str]:
        """Every card, vote and dollar, counted wherever it lies. Play never changes this."""


AnyGame = Game[Any, Any, Any]
