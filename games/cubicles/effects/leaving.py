"""What a resignation or a forfeit brings about, from rules version 2."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from games.cubicles.state import State
from games.protocol import PublicEffect, Seat, Words


@dataclass(frozen=True)
class FirmClosed(PublicEffect[State]):
    """A seat that has left is out, from among `place` that were still in. Its offers lapse."""

    since: ClassVar[int] = 2
    seat: Seat
    place: int
    type: Literal["firm.closed"] = "firm.closed"

    def apply(self, state: State) -> None:
        state.put_out(self.seat, self.place)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)}'s firm closes."


@dataclass(frozen=True)
class FightCancelled(PublicEffect[State]):
    """One side of the open fight has left. Nobody pays, and the attackers are ready again."""

    since: ClassVar[int] = 2
    type: Literal["fight.cancelled"] = "fight.cancelled"

    def apply(self, state: State) -> None:
        assert state.fight
        state.delegated.difference_update(state.fight.attackers)
        state.fight = None

    def text(self, words: Words) -> str:
        return "The attack is called off."


@dataclass(frozen=True)
class AuctionCancelled(PublicEffect[State]):
    """The auction ends with no sale, because a seat has left. The card stays in the pool."""

    since: ClassVar[int] = 2
    card: str
    type: Literal["auction.cancelled"] = "auction.cancelled"

    def apply(self, state: State) -> None:
        state.lot = None

    def text(self, words: Words) -> str:
        return f"The auction of {words.card(self.card)} is called off."


@dataclass(frozen=True)
class HiringResumed(PublicEffect[State]):
    """Hiring goes on from `turn`. Of the seats that are still in, `passes` have passed in a row."""

    since: ClassVar[int] = 2
    turn: Seat
    passes: int
    type: Literal["hiring.resumed"] = "hiring.resumed"

    def apply(self, state: State) -> None:
        state.turn, state.passes = self.turn, self.passes

    def text(self, words: Words) -> str:
        return ""
