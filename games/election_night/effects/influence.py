"""What happens to the dice, the influence decks and the hands."""

from dataclasses import dataclass
from typing import Literal

from games.election_night.cards import FACES, INDEX, Influence, spoken, spoken_cards, spoken_dice
from games.election_night.state import Action, State
from games.protocol import DrawSeen, Effect, PublicEffect, Seat, Words, listed


@dataclass(frozen=True)
class DeckShuffled(Effect[State]):
    """One influence deck's new order, top card first. Nobody sees this during play."""

    influence: Influence
    order: tuple[str, ...]
    type: Literal["deck.shuffled"] = "deck.shuffled"

    def apply(self, state: State) -> None:
        state.decks[INDEX[self.influence]] = tuple(FACES[key][1] for key in self.order)

    def text(self, words: Words) -> str:
        return ""


@dataclass(frozen=True)
class DeckRenewed(PublicEffect[State]):
    """The discards of one type become its deck."""

    influence: Influence
    type: Literal["deck.renewed"] = "deck.renewed"

    def apply(self, state: State) -> None:
        index = INDEX[self.influence]
        state.decks[index], state.discards[index] = state.discards[index], ()

    def text(self, words: Words) -> str:
        return f"The {spoken(self.influence)} discards are shuffled into a new deck."


@dataclass(frozen=True)
class TurnStarted(PublicEffect[State]):
    """A seat's turn begins with a roll of all three dice. Turns are numbered from 1."""

    seat: Seat
    number: int
    dice: tuple[Influence, ...]
    action: Action
    type: Literal["turn.started"] = "turn.started"

    def apply(self, state: State) -> None:
        state.turn, state.turn_number, state.phase = self.seat, self.number, "dice"
        state.dice, state.action = self.dice, self.action
        state.asked, state.wish = False, None

    def text(self, words: Words) -> str:
        action = "" if self.action == "blank" else f", with a {self.action.title()}"
        return (
            f"Turn {self.number}: {words.seat(self.seat)} rolls {spoken_dice(self.dice)}{action}."
        )


@dataclass(frozen=True)
class DiceRerolled(PublicEffect[State]):
    """Both influence dice are rolled again."""

    seat: Seat
    dice: tuple[Influence, ...]
    type: Literal["dice.rerolled"] = "dice.rerolled"

    def apply(self, state: State) -> None:
        state.dice = self.dice

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} rerolls: {spoken_dice(self.dice)}."


@dataclass(frozen=True)
class CardsDrawn(PublicEffect[State]):
    """A seat takes the top card of each of these decks."""

    seat: Seat
    influences: tuple[Influence, ...]
    type: Literal["cards.drawn"] = "cards.drawn"

    def apply(self, state: State) -> None:
        for influence in self.influences:
            index = INDEX[influence]
            state.receive(self.seat, index, state.decks[index][0])
            state.decks[index] = state.decks[index][1:]
        state.phase = "claim"

    def text(self, words: Words) -> str:
        cards = listed([f"a {spoken(influence)} card" for influence in self.influences])
        if len(self.influences) == 2 and len(set(self.influences)) == 1:
            cards = f"two {spoken(self.influences[0])} cards"
        return f"{words.seat(self.seat)} draws {cards}."


@dataclass(frozen=True)
class CardsSeen(DrawSeen[State]):
    """The cards just drawn, shown only to the seat that drew them."""

    type: Literal["cards.seen"] = "cards.seen"

    def text(self, words: Words) -> str:
        return (
            f"That is {words.cards(tuple(dict.fromkeys(self.cards)))}: {spoken_cards(self.cards)}."
        )


@dataclass(frozen=True)
class DrawLost(PublicEffect[State]):
    """A deck and its discards are both empty."""

    seat: Seat
    influence: Influence
    type: Literal["draw.lost"] = "draw.lost"

    def apply(self, state: State) -> None:
        state.phase = "claim"

    def text(self, words: Words) -> str:
        return f"No {spoken(self.influence)} card is left for {words.seat(self.seat)}."


@dataclass(frozen=True)
class CardStolen(PublicEffect[State]):
    """A seat takes a random card of one type from `victim`."""

    seat: Seat
    victim: Seat
    influence: Influence
    type: Literal["card.stolen"] = "card.stolen"

    def apply(self, state: State) -> None:
        state.phase = "claim"

    def text(self, words: Words) -> str:
        card = f"a {spoken(self.influence)} card"
        return f"{words.seat(self.seat)} steals {card} from {words.seat(self.victim)}."


@dataclass(frozen=True)
class CardPassed(Effect[State]):
    """The card just stolen or lent goes from `seat` to `to`. Only those two see which it is."""

    seat: Seat
    to: Seat
    card: str
    type: Literal["card.passed"] = "card.passed"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat in (self.seat, self.to)

    def apply(self, state: State) -> None:
        state.receive(self.to, *state.give_up(self.seat, self.card))
        if self.to in state.side(self.seat):
            state.loan = self.card

    def text(self, words: Words) -> str:
        return f"That is {words.card(self.card)}: {spoken_cards([self.card])}."


EFFECT_TYPES = (
    DeckShuffled,
    DeckRenewed,
    TurnStarted,
    DiceRerolled,
    CardsDrawn,
    CardsSeen,
    DrawLost,
    CardStolen,
    CardPassed,
)
