"""Everything on the table, face up or not."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games import protocol
from games.protocol import Seat

WHOLE_VOTE = 100
STARTING_VOTES = 10
HAND_SIZE = 5

Stage = Literal["before-primaries", "after-primaries", "election-day"]


class PlacedSecret(NamedTuple):
    """A secret on the table."""

    card: str
    holder: Seat
    placed_by: Seat
    known_by: tuple[Seat, ...]


@dataclass(frozen=True)
class OpenReveal:
    """A reveal that waits for answers. It is stopped when `defence` reaches `strength`."""

    card: str
    secret: int
    strength: int
    defence: int
    waiting: tuple[Seat, ...]


@dataclass(frozen=True)
class TieDraw:
    """One card drawn in a tie-break: `percent` is 1, or 5 for the winner."""

    seat: Seat
    percent: int


@dataclass(kw_only=True)
class State(protocol.State):
    votes: list[int]
    undecided: int
    hands: list[list[str]]
    pile: list[str]  # Top card first.
    aside: list[str]  # The milestones that are out of play.
    benefits: list[int]  # Counted on Election Day.
    discards: list[str] = field(default_factory=list)
    secrets: dict[int, PlacedSecret] = field(default_factory=dict)  # By table number, rising.
    secrets_placed: int = 0
    stage: Stage = "before-primaries"
    turn: Seat = 0
    turn_number: int = 0
    election_day_within: int | None = None  # It is among so many cards at the bottom.
    reveal: OpenReveal | None = None
    tie_break: tuple[TieDraw, ...] = ()
    winner: Seat | None = None
    version: int = 1  # Of the rules.

    def copy(self) -> "State":
        twin = State(**vars(self))
        twin.votes = self.votes[:]
        twin.hands = [hand[:] for hand in self.hands]
        twin.pile = self.pile[:]
        twin.aside = self.aside[:]
        twin.benefits = self.benefits[:]
        twin.discards = self.discards[:]
        twin.secrets = self.secrets.copy()
        return twin

    @property
    def seats(self) -> range:
        return range(len(self.votes))

    @property
    def over(self) -> bool:
        return self.stage == "election-day"

    @property
    def scores(self) -> list[int]:
        return [votes + benefit for votes, benefit in zip(self.votes, self.benefits, strict=True)]

    @property
    def players(self) -> list[Seat]:
        """The seats that take turns. In version 1, default moves play on for those that left."""
        return [seat for seat in self.seats if self.version == 1 or seat not in self.departed]

    def opponents(self, seat: Seat) -> list[Seat]:
        """The other seats, in the order in which they play after this one."""
        return [*range(seat + 1, len(self.votes)), *range(seat)]

    def secrets_before(self, seat: Seat) -> list[int]:
        return [number for number, secret in self.secrets.items() if secret.holder == seat]

    def secrets_elsewhere(self, seat: Seat) -> list[int]:
        return [number for number, secret in self.secrets.items() if secret.holder != seat]

    def discard(self, seat: Seat, card: str) -> None:
        self.hands[seat].remove(card)
        self.discards.append(card)
