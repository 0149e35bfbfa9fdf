"""The deal, the decks, hiring and the passing of turns."""

from dataclasses import dataclass, replace
from typing import Literal

from games.cubicles.state import Lot, Pile, State, Step
from games.protocol import DrawSeen, Effect, PublicEffect, Seat, Words, counted


@dataclass(frozen=True)
class DeckShuffled(Effect[State]):
    """A deck's new order, top card first."""

    pile: Pile
    order: tuple[str, ...]
    type: Literal["deck.shuffled"] = "deck.shuffled"

    def apply(self, state: State) -> None:
        state.decks[self.pile] = list(self.order)

    def text(self, words: Words) -> str:
        return ""


@dataclass(frozen=True)
class DeckRefilled(PublicEffect[State]):
    """An empty deck takes back its discards, to be shuffled."""

    pile: Pile
    type: Literal["deck.refilled"] = "deck.refilled"

    def apply(self, state: State) -> None:
        state.decks[self.pile], state.discards[self.pile] = state.discards[self.pile], []

    def text(self, words: Words) -> str:
        return f"The discarded {self.pile.title()} are shuffled into a new deck."


@dataclass(frozen=True)
class FirmFounded(PublicEffect[State]):
    """A seat gets its Corporation and rolls for its budget."""

    seat: Seat
    corporation: str
    die: int
    budget: int
    type: Literal["firm.founded"] = "firm.founded"

    def apply(self, state: State) -> None:
        state.decks["corporations"].remove(self.corporation)
        state.corporations[self.seat] = self.corporation
        state.pay(self.seat, -self.budget)

    def text(self, words: Words) -> str:
        return (
            f"{words.seat(self.seat)} runs {words.card(self.corporation)}, "
            f"rolls {self.die} and starts with ${self.budget:,}."
        )


@dataclass(frozen=True)
class QuarterStarted(PublicEffect[State]):
    """Delegations, boosts and used Assets are cleared, and hiring starts."""

    quarter: int
    starter: Seat
    type: Literal["quarter.started"] = "quarter.started"

    def apply(self, state: State) -> None:
        state.quarter, state.starter = self.quarter, self.starter
        state.delegated, state.spent, state.boosts = set(), set(), {}
        state.start_turn(self.starter, "hiring")

    def text(self, words: Words) -> str:
        return f"Quarter {self.quarter} begins. {words.seat(self.starter)} hires first."


@dataclass(frozen=True)
class PoolRefreshed(PublicEffect[State]):
    """Resources are turned up into the pool."""

    cards: tuple[str, ...]
    type: Literal["pool.refreshed"] = "pool.refreshed"

    def apply(self, state: State) -> None:
        del state.decks["resources"][: len(self.cards)]
        state.pool += self.cards

    def text(self, words: Words) -> str:
        return f"The pool gains {words.cards(self.cards)}."


@dataclass(frozen=True)
class HiringPassed(PublicEffect[State]):
    """A seat makes no bid, or does not raise."""

    seat: Seat
    type: Literal["hiring.passed"] = "hiring.passed"

    def apply(self, state: State) -> None:
        following = state.rivals(self.seat)[0]
        if state.lot:
            state.lot = replace(state.lot, asked=following)
        else:
            state.turn, state.passes = following, state.passes + 1

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} passes."


@dataclass(frozen=True)
class BidMade(PublicEffect[State]):
    """An auction is opened, or its bid is raised."""

    seat: Seat
    card: str
    amount: int
    type: Literal["bid.made"] = "bid.made"

    def apply(self, state: State) -> None:
        state.lot = Lot(self.card, self.amount, self.seat, state.rivals(self.seat)[0])

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} bids ${self.amount:,} for {words.card(self.card)}."


@dataclass(frozen=True)
class ResourceBought(PublicEffect[State]):
    """A bid takes its card, and hiring moves on a seat."""

    seat: Seat
    card: str
    amount: int
    type: Literal["resource.bought"] = "resource.bought"

    def apply(self, state: State) -> None:
        state.pool.remove(self.card)
        state.holdings[self.seat].append(self.card)
        state.pay(self.seat, self.amount)
        state.turn, state.passes, state.lot = state.rivals(state.turn)[0], 0, None

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} takes {words.card(self.card)} for ${self.amount:,}."


@dataclass(frozen=True)
class TurnStarted(PublicEffect[State]):
    """A turn starts, and all open offers lapse."""

    seat: Seat
    step: Step
    type: Literal["turn.started"] = "turn.started"

    def apply(self, state: State) -> None:
        state.start_turn(self.seat, self.step)

    def text(self, words: Words) -> str:
        return f"It is {words.seat(self.seat)}'s turn."


@dataclass(frozen=True)
class StepReached(PublicEffect[State]):
    """The turn moves on to a later step."""

    step: Step
    type: Literal["step.reached"] = "step.reached"

    def apply(self, state: State) -> None:
        state.step = self.step

    def text(self, words: Words) -> str:
        name = {"wagons": "Wagons", "cya": "CYA"}.get(self.step, self.step)
        return f"On to the {name} step."


@dataclass(frozen=True)
class EventsDrawn(PublicEffect[State]):
    """A seat draws from the top of the Events."""

    seat: Seat
    count: int
    type: Literal["events.drawn"] = "events.drawn"

    def apply(self, state: State) -> None:
        state.hands[self.seat] += state.decks["events"][: self.count]
        del state.decks["events"][: self.count]

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} draws {counted(self.count, 'Event')}."


@dataclass(frozen=True)
class EventsSeen(DrawSeen[State]):
    """What a seat drew, shown to it alone."""

    type: Literal["events.seen"] = "events.seen"

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} gets {words.cards(self.cards)}."


@dataclass(frozen=True)
class CardsDiscarded(PublicEffect[State]):
    """A seat loses Events from its hand, or Resources from play."""

    seat: Seat
    cards: tuple[str, ...]
    type: Literal["cards.discarded"] = "cards.discarded"

    def apply(self, state: State) -> None:
        for card in self.cards:
            if card in state.holdings[self.seat]:
                state.discard_resource(self.seat, card)
            else:
                state.discard_event(self.seat, card)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} discards {words.cards(self.cards)}."


@dataclass(frozen=True)
class StallCharged(PublicEffect[State]):
    """The Quarter ends with a charge on every seat."""

    amount: int
    type: Literal["stall.charged"] = "stall.charged"

    def apply(self, state: State) -> None:
        """The payments follow, poorest first."""

    def text(self, words: Words) -> str:
        return f"The shareholders lose patience: every seat owes ${self.amount:,}."


@dataclass(frozen=True)
class GameEnded(PublicEffect[State]):
    """One seat is left, or none in a draw."""

    winner: Seat | None
    type: Literal["game.ended"] = "game.ended"

    def apply(self, state: State) -> None:
        state.step = "over"
        state.offers.clear()

    def text(self, words: Words) -> str:
        return (
            "The last firms fold together: a draw."
            if self.winner is None
            else f"{words.seat(self.winner)} has the last firm standing, and wins."
        )
