"""What happens to the pile, the hands and the turn."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES
from games.campaign_secrets.state import State
from games.protocol import DrawSeen, Effect, PublicEffect, Seat, Words, counted


@dataclass(frozen=True)
class PileShuffled(Effect[State]):
    """The pile's new order, top card first. Nobody sees this during play."""

    order: tuple[str, ...]
    type: Literal["pile.shuffled"] = "pile.shuffled"

    def apply(self, state: State) -> None:
        state.pile = list(self.order)

    def text(self, words: Words) -> str:
        return ""


@dataclass(frozen=True)
class CardsDrawn(PublicEffect[State]):
    """A seat takes cards from the top of the pile."""

    seat: Seat
    count: int
    type: Literal["cards.drawn"] = "cards.drawn"

    def apply(self, state: State) -> None:
        state.hands[self.seat] += state.pile[: self.count]
        del state.pile[: self.count]

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} draws {counted(self.count, 'card')}."


@dataclass(frozen=True)
class CardsSeen(DrawSeen[State]):
    """The cards just drawn, shown only to the seat that drew them."""

    type: Literal["cards.seen"] = "cards.seen"

    def text(self, words: Words) -> str:
        return f"{'It is' if len(self.cards) == 1 else 'They are'} {words.cards(self.cards)}."


@dataclass(frozen=True)
class TurnStarted(PublicEffect[State]):
    """A seat's turn begins. Turns are numbered from 1."""

    seat: Seat
    number: int
    type: Literal["turn.started"] = "turn.started"

    def apply(self, state: State) -> None:
        state.turn = self.seat
        state.turn_number = self.number

    def text(self, words: Words) -> str:
        return f"Turn {self.number} goes to {words.seat(self.seat)}."


@dataclass(frozen=True)
class TurnMissed(PublicEffect[State]):
    """A seat spent its whole hand on defences before its first turn."""

    seat: Seat
    type: Literal["turn.missed"] = "turn.missed"

    def apply(self, state: State) -> None:
        """The next turn starts at once."""

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} has no card to play."


@dataclass(frozen=True)
class CardPlayed(PublicEffect[State]):
    """A campaign card is played on a seat, and goes to the discards."""

    seat: Seat
    card: str
    on: Seat
    type: Literal["card.played"] = "card.played"

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)

    def text(self, words: Words) -> str:
        target = "for themselves" if self.on == self.seat else f"on {words.seat(self.on)}"
        return f"{words.seat(self.seat)} plays {words.card(self.card)} {target}."


@dataclass(frozen=True)
class CardWasted(PublicEffect[State]):
    """The card just played had nothing to act on."""

    type: Literal["card.wasted"] = "card.wasted"

    def apply(self, state: State) -> None:
        """The card is already in the discards."""

    def text(self, words: Words) -> str:
        return "Nothing comes of it."


@dataclass(frozen=True)
class CardDiscarded(PublicEffect[State]):
    """A seat with no playable card gives one up."""

    seat: Seat
    card: str
    type: Literal["card.discarded"] = "card.discarded"

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} cannot play, and discards {words.card(self.card)}."


@dataclass(frozen=True)
class PrimariesReturned(PublicEffect[State]):
    """A seat was dealt the Primaries, which go back into the pile."""

    seat: Seat
    type: Literal["primaries.returned"] = "primaries.returned"

    def apply(self, state: State) -> None:
        state.hands[self.seat].remove(PRIMARIES)
        state.pile.append(PRIMARIES)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} was dealt the Primaries, and shuffles them back."


@dataclass(frozen=True)
class PrimariesDrawn(PublicEffect[State]):
    """The Primaries come off the pile and leave the game, and the discards join the pile."""

    type: Literal["primaries.drawn"] = "primaries.drawn"

    def apply(self, state: State) -> None:
        state.aside.append(state.pile.pop(0))
        state.pile += state.discards
        state.discards = []
        state.stage = "after-primaries"

    def text(self, words: Words) -> str:
        return "The Primaries are here! The discards are shuffled into the pile."


@dataclass(frozen=True)
class CardsExpired(PublicEffect[State]):
    """Cards for before the Primaries go to the discards, from a hand or (no `seat`) the pile."""

    since: ClassVar[int] = 2

    seat: Seat | None
    cards: tuple[str, ...]
    type: Literal["cards.expired"] = "cards.expired"

    def apply(self, state: State) -> None:
        source = state.pile if self.seat is None else state.hands[self.seat]
        for card in self.cards:
            source.remove(card)
        state.discards += self.cards

    def text(self, words: Words) -> str:
        if self.seat is None:
            return f"The pile loses {counted(len(self.cards), 'card')} for before the Primaries."
        return f"{words.seat(self.seat)} discards {words.cards(self.cards)}, now too late to play."


@dataclass(frozen=True)
class ElectionDayCalled(PublicEffect[State]):
    """Election Day will be one of the pile's last `within` cards."""

    within: int
    type: Literal["election-day.called"] = "election-day.called"

    def apply(self, state: State) -> None:
        state.election_day_within = self.within

    def text(self, words: Words) -> str:
        return f"Election Day is hidden among the last {counted(self.within, 'card')}."


@dataclass(frozen=True)
class ElectionDayPlaced(Effect[State]):
    """Where Election Day lies: 1 is the pile's last card. Nobody sees this during play."""

    from_bottom: int
    type: Literal["election-day.placed"] = "election-day.placed"

    def apply(self, state: State) -> None:
        state.aside.remove(ELECTION_DAY)
        state.pile.insert(len(state.pile) + 1 - self.from_bottom, ELECTION_DAY)

    def text(self, words: Words) -> str:
        return f"It is card {self.from_bottom} from the bottom."


@dataclass(frozen=True)
class ElectionDayDrawn(PublicEffect[State]):
    """Election Day comes off the pile, and play ends."""

    type: Literal["election-day.drawn"] = "election-day.drawn"

    def apply(self, state: State) -> None:
        state.aside.append(state.pile.pop(0))
        state.election_day_within = None
        state.stage = "election-day"

    def text(self, words: Words) -> str:
        return "It is Election Day! The campaign is over."


@dataclass(frozen=True)
class ElectionBroughtForward(PublicEffect[State]):
    """One seat is left, so play ends. The coming milestone leaves the pile, and a reveal lapses."""

    since: ClassVar[int] = 2

    type: Literal["election-day.brought-forward"] = "election-day.brought-forward"

    def apply(self, state: State) -> None:
        state.aside = [PRIMARIES, ELECTION_DAY]
        state.pile = [card for card in state.pile if card not in state.aside]
        state.reveal = None
        state.election_day_within = None
        state.stage = "election-day"

    def text(self, words: Words) -> str:
        return "Only one candidate is left, so the election is held at once."


EFFECT_TYPES = (
    PileShuffled,
    CardsDrawn,
    CardsSeen,
    TurnStarted,
    TurnMissed,
    CardPlayed,
    CardWasted,
    CardDiscarded,
    PrimariesReturned,
    PrimariesDrawn,
    CardsExpired,
    ElectionDayCalled,
    ElectionDayPlaced,
    ElectionDayDrawn,
    ElectionBroughtForward,
)
