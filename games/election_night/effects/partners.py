"""What passes between partners."""

from dataclasses import dataclass
from typing import Literal

from games.election_night.cards import Influence, spoken
from games.election_night.state import State, Wish
from games.protocol import Effect, PublicEffect, Seat, Words


@dataclass(frozen=True)
class PartnerAsked(PublicEffect[State]):
    """A seat asks its partner for a card."""

    seat: Seat
    partner: Seat
    type: Literal["partner.asked"] = "partner.asked"

    def apply(self, state: State) -> None:
        state.phase, state.asked = "partner", True

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} asks {words.seat(self.partner)} for a card."


@dataclass(frozen=True)
class WishNamed(Effect[State]):
    """What the seat asked for, shown only to it and its partner."""

    seat: Seat
    partner: Seat
    state: str
    influence: Influence
    type: Literal["wish.named"] = "wish.named"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat in (self.seat, self.partner)

    def apply(self, state: State) -> None:
        state.wish = Wish(self.state, self.influence)

    def text(self, words: Words) -> str:
        return (
            f"The wish is for {spoken(self.influence)} influence, to win {words.card(self.state)}."
        )


@dataclass(frozen=True)
class PartnerAnswered(PublicEffect[State]):
    """The partner lends a card of this type, or refuses if it is null."""

    seat: Seat
    influence: Influence | None
    type: Literal["partner.answered"] = "partner.answered"

    def apply(self, state: State) -> None:
        state.phase = "claim"

    def text(self, words: Words) -> str:
        if self.influence is None:
            return f"{words.seat(self.seat)} gives no card."
        return f"{words.seat(self.seat)} lends a {spoken(self.influence)} card."


@dataclass(frozen=True)
class LoanReturned(PublicEffect[State]):
    """A lent card was not spent, and goes back from `seat` to `partner`."""

    seat: Seat
    partner: Seat
    type: Literal["loan.returned"] = "loan.returned"

    def apply(self, state: State) -> None:
        assert state.loan
        state.receive(self.partner, *state.give_up(self.seat, state.loan))
        state.loan = None

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} hands the card back to {words.seat(self.partner)}."


EFFECT_TYPES = (PartnerAsked, WishNamed, PartnerAnswered, LoanReturned)
