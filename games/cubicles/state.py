"""Everything on the table, face up or not."""

from dataclasses import dataclass, field, replace
from typing import Literal

from games import protocol
from games.protocol import Seat, described

BASE_BUDGET = 100_000
POINT = 10_000  # What a pip of the die, a point of damage and a Quarter of stalling come to.
RAISE = 5_000
POOL_SIZE = 7
HAND_SIZE = 5
OFFERS_A_TURN = 3
# The Quarter that ends with the first house charge: in version 1, later, and with `late_charge`.
FIRST_STALL, FIRST_STALL_2, LATE_STALL = 12, 18, 24

Step = Literal["hiring", "draw", "wagons", "attack", "cya", "discard", "over"]
Pile = Literal["corporations", "resources", "events"]


@dataclass(frozen=True)
class Lot:
    """A card under auction."""

    card: str
    amount: int = field(metadata=described("The highest bid so far."))
    bidder: Seat = field(metadata=described("Who made that bid."))
    asked: Seat = field(metadata=described("Who may raise now."))


@dataclass(frozen=True)
class Fight:
    """An attack by the seat whose turn it is, which waits for its defence."""

    defender: Seat
    attackers: tuple[str, ...] = field(metadata=described("The leader, then its supporters."))
    cover: int = field(default=0, metadata=described("Clout that cards have added to this fight."))


@dataclass(frozen=True)
class Proposal:
    """An open offer. `gives` and `takes` are Resources, seen from the side of its maker."""

    number: int
    by: Seat
    to: Seat
    gives: tuple[str, ...]
    takes: tuple[str, ...]
    events_given: int
    events_taken: int = field(metadata=described("Those named, plus those that `to` chooses."))
    shown: tuple[str, ...] = field(
        default=(), metadata=described("The Events given. Empty unless you are a party.")
    )
    named: tuple[str, ...] = field(
        default=(), metadata=described("Events asked for by name. Empty unless you are a party.")
    )
    stale: bool = field(
        default=False, metadata=described("An Event in it has gone. False unless you are a party.")
    )

    @property
    def unnamed(self) -> int:
        return self.events_taken - len(self.named)


@dataclass(kw_only=True)
class State(protocol.State):
    auction: bool
    rotate_start: bool
    version: int = 1  # Of the rules.
    late_charge: bool = False
    corporations: list[str]
    budgets: list[int]
    holdings: list[list[str]]  # Employees and Assets.
    hands: list[list[str]]  # Oldest first.
    places: list[int]  # How many seats were in when each went out, or 0 while it is in.
    offers_made: list[int]
    decks: dict[Pile, list[str]]  # Top card first.
    discards: dict[Pile, list[str]]
    bank: int = 0  # Taken in, less paid out.
    pool: list[str] = field(default_factory=list)
    quarter: int = 0
    starter: Seat = 0
    turn: Seat = 0
    step: Step = "hiring"
    passes: int = 0
    lot: Lot | None = None
    fight: Fight | None = None
    delegated: set[str] = field(default_factory=set)
    defended: set[str] = field(default_factory=set)  # This turn's free defenders.
    spent: set[str] = field(default_factory=set)  # Assets used up this Quarter.
    boosts: dict[str, tuple[int, int]] = field(default_factory=dict)  # Skillz and Clout.
    offers: dict[int, Proposal] = field(default_factory=dict)
    last_offer: int = 0

    def is_out(self, seat: Seat) -> bool:
        return bool(self.places[seat])

    def copy(self) -> "State":
        twin = State(**vars(self))
        twin.corporations = self.corporations[:]
        twin.budgets = self.budgets[:]
        twin.holdings = [cards[:] for cards in self.holdings]
        twin.hands = [cards[:] for cards in self.hands]
        twin.places = self.places[:]
        twin.offers_made = self.offers_made[:]
        twin.decks = {pile: cards[:] for pile, cards in self.decks.items()}
        twin.discards = {pile: cards[:] for pile, cards in self.discards.items()}
        twin.pool = self.pool[:]
        twin.delegated = self.delegated.copy()
        twin.defended = self.defended.copy()
        twin.spent = self.spent.copy()
        twin.boosts = self.boosts.copy()
        twin.offers = self.offers.copy()
        return twin

    @property
    def seats(self) -> range:
        return range(len(self.budgets))

    @property
    def first_stall(self) -> int:
        """The Quarter that ends with the first house charge."""
        if self.version == 1:
            return FIRST_STALL
        return LATE_STALL if self.late_charge else FIRST_STALL_2

    @property
    def order(self) -> list[Seat]:
        """The seats that are still in, in this Quarter's order of play."""
        return self.round_from(self.starter)

    @property
    def open_offers(self) -> list[Proposal]:
        return [o for o in self.offers.values() if self.departed.isdisjoint((o.by, o.to))]

    def round_from(self, first: Seat) -> list[Seat]:
        seats = (*range(first, len(self.places)), *range(first))
        return [seat for seat in seats if not self.places[seat]]

    def rivals(self, seat: Seat) -> list[Seat]:
        """The others that are still in, starting with the next."""
        return [other for other in self.round_from(seat) if other != seat]

    def yet_to_play(self) -> list[Seat]:
        """The seats whose turns this Quarter come after the present one."""
        count = len(self.places)
        now = (self.turn - self.starter) % count
        return [seat for seat in self.order if (seat - self.starter) % count > now]

    def pay(self, seat: Seat, amount: int) -> None:
        self.budgets[seat] -= amount
        self.bank += amount

    def put_out(self, seat: Seat, place: int) -> None:
        self.places[seat] = place
        self.offers = {n: o for n, o in self.offers.items() if seat not in (o.by, o.to)}

    def discard_event(self, seat: Seat, card: str) -> None:
        self.hands[seat].remove(card)
        self.discards["events"].append(card)
        # Even if a copy remains: the other party must not learn whether one does.
        for offer in self.offers.values():
            if offer.by == seat and card in offer.shown:
                self.offers[offer.number] = replace(offer, stale=True)

    def discard_resource(self, seat: Seat, card: str) -> None:
        self.holdings[seat].remove(card)
        self.discards["resources"].append(card)
        for marked in (self.delegated, self.defended, self.spent):
            marked.discard(card)
        self.boosts.pop(card, None)

    def start_turn(self, seat: Seat, step: Step) -> None:
        self.turn, self.step, self.passes = seat, step, 0
        self.defended.clear()
        self.offers.clear()
        self.offers_made = [0] * len(self.places)
