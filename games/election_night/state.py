"""Everything on the table, face up or not."""

from dataclasses import dataclass, field
from typing import Literal

from games import protocol
from games.election_night.cards import BY_TYPE, FACES, Amounts, Apportionment, Influence, Values
from games.protocol import Seat, described

MAJORITY = 270
QUIET_ROUNDS = 20
TEAM_GAME = 4
PLEDGE_GAME = 3

Action = Literal["steal", "scandal", "reroll", "wild", "blank"]
# Until the match is over, the phase is also the kind of the one open decision.
Phase = Literal["candidate", "dice", "claim", "partner", "pledge", "over"]
Reason = Literal["majority", "pledge", "draw"]

ACTION_DIE: tuple[Action, ...] = ("steal", "scandal", "reroll", "wild", "blank", "blank")


@dataclass(frozen=True)
class Ticket:
    """Who runs for a seat."""

    candidate: str
    running_mate: str | None
    modifiers: Amounts = field(metadata=described(f"Both together. {BY_TYPE}"))


@dataclass(frozen=True)
class Wish:
    """What a seat has asked its partner for."""

    state: str
    influence: Influence


@dataclass(frozen=True)
class Verdict:
    """How the election came out. A draw has no President."""

    reason: Reason = field(
        metadata=described("Once a side has left, a `majority` is of the votes of those still in.")
    )
    president: Seat | None
    vice_president: Seat | None


@dataclass(kw_only=True)
class State(protocol.State):
    version: int = 1  # Of the rules.
    apportionment: Apportionment
    running_mates: bool
    tickets: list[Ticket | None]
    votes: list[int]
    won: list[tuple[str, ...]]
    hands: list[list[Values]]  # By seat, then by type, rising.
    decks: list[Values]  # By type, top card first.
    discards: list[Values]
    state_deck: tuple[str, ...]
    row: tuple[str, ...] = ()
    phase: Phase = "candidate"
    turn: Seat = 0
    turn_number: int = 0
    last_claim: int = 0  # The number of the turn on which a state was last claimed.
    dice: tuple[Influence, ...] = ()
    action: Action | None = None
    asked: bool = False
    wish: Wish | None = None
    loan: str | None = None  # The partner's card, which lies in the hand of the seat on turn.
    verdict: Verdict | None = None

    def copy(self) -> "State":
        twin = State(**vars(self))
        twin.tickets = self.tickets[:]
        twin.votes = self.votes[:]
        twin.won = self.won[:]
        twin.hands = [hand[:] for hand in self.hands]
        twin.decks = self.decks[:]
        twin.discards = self.discards[:]
        return twin

    @property
    def seats(self) -> range:
        return range(len(self.votes))

    @property
    def teams(self) -> bool:
        return len(self.votes) == TEAM_GAME

    @property
    def may_ask(self) -> bool:
        return self.teams and self.phase == "claim" and not self.asked

    @property
    def withdrawn(self) -> frozenset[Seat]:
        """The seats whose whole side has left. In version 1 they play on, so there are none."""
        if self.version == 1 or not self.departed:
            return frozenset()
        return frozenset(s for s in self.departed if self.departed.issuperset(self.side(s)))

    @property
    def running(self) -> list[Seat]:
        """The seats that still take turns."""
        withdrawn = self.withdrawn
        return [seat for seat in self.seats if seat not in withdrawn]

    def after(self, seat: Seat) -> Seat:
        """The next seat to take a turn."""
        following = (seat + 1) % len(self.votes)
        return self.after(following) if following in self.withdrawn else following

    def partner(self, seat: Seat) -> Seat:
        """Only for a game in teams."""
        return (seat + 2) % TEAM_GAME

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        return (seat % 2, seat % 2 + 2) if self.teams else (seat,)

    def side_votes(self, seat: Seat) -> int:
        return sum(self.votes[each] for each in self.side(seat))

    def opponents(self, seat: Seat) -> list[Seat]:
        side = self.side(seat)
        return [other for other in self.seats if other not in side]

    def receive(self, seat: Seat, index: int, value: int) -> None:
        self.hands[seat][index] = tuple(sorted((*self.hands[seat][index], value)))

    def give_up(self, seat: Seat, card: str) -> tuple[int, int]:
        index, value = FACES[card]
        held = self.hands[seat][index]
        at = held.index(value)
        self.hands[seat][index] = held[:at] + held[at + 1 :]
        return index, value

    def win(self, seat: Seat, key: str, votes: int, cards: tuple[str, ...]) -> None:
        for card in cards:
            index, value = self.give_up(seat, card)
            self.discards[index] += (value,)
        self.row = tuple(other for other in self.row if other != key)
        self.won[seat] += (key,)
        self.votes[seat] += votes
