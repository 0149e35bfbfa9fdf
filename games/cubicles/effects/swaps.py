"""Offers, and what comes of them."""

from dataclasses import dataclass, replace
from typing import Literal

from games.cubicles.state import Proposal, State
from games.protocol import Effect, PublicEffect, Seat, Words, counted, listed


def goods(cards: tuple[str, ...], unnamed: int, words: Words) -> str:
    """One side of a swap: these cards, and so many more Events."""
    names = [words.card(key) for key in cards]
    return listed([*names, counted(unnamed, "Event")] if unnamed else names)


def hand_over(cards: tuple[str, ...], giver: list[str], taker: list[str]) -> None:
    for card in cards:
        giver.remove(card)
        taker.append(card)


@dataclass(frozen=True)
class OfferMade(PublicEffect[State]):
    """An offer as the table sees it: its Resources by key, and its Events by count."""

    offer: int
    by: Seat
    to: Seat
    gives: tuple[str, ...]
    takes: tuple[str, ...]
    events_given: int
    events_taken: int
    type: Literal["offer.made"] = "offer.made"

    def apply(self, state: State) -> None:
        state.offers[self.offer] = Proposal(
            self.offer,
            self.by,
            self.to,
            self.gives,
            self.takes,
            self.events_given,
            self.events_taken,
        )
        state.last_offer = self.offer
        state.offers_made[self.by] += 1

    def text(self, words: Words) -> str:
        given = goods(self.gives, self.events_given, words)
        taken = goods(self.takes, self.events_taken, words)
        by, to = words.seat(self.by), words.seat(self.to)
        return f"{by} makes offer {self.offer} to {to}: {given} for {taken}."


@dataclass(frozen=True)
class OfferShown(Effect[State]):
    """The Events that an offer gives and asks for by name, shown to its two parties."""

    offer: int
    by: Seat
    to: Seat
    shown: tuple[str, ...]
    named: tuple[str, ...]
    type: Literal["offer.shown"] = "offer.shown"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat in (self.by, self.to)

    def apply(self, state: State) -> None:
        offer = state.offers[self.offer]
        state.offers[self.offer] = replace(offer, shown=self.shown, named=self.named)

    def text(self, words: Words) -> str:
        return f"Events offered: {words.cards(self.shown)}. Asked for: {words.cards(self.named)}."


@dataclass(frozen=True)
class OfferDropped(PublicEffect[State]):
    """An offer is declined or withdrawn."""

    offer: int
    seat: Seat
    how: Literal["declines", "withdraws"]
    type: Literal["offer.dropped"] = "offer.dropped"

    def apply(self, state: State) -> None:
        del state.offers[self.offer]

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} {self.how} offer {self.offer}."


@dataclass(frozen=True)
class SwapMade(PublicEffect[State]):
    """An offer is accepted. Its Resources change sides, and its Employees are delegated."""

    offer: int
    by: Seat
    to: Seat
    gives: tuple[str, ...]
    takes: tuple[str, ...]
    delegated: tuple[str, ...]
    type: Literal["swap.made"] = "swap.made"

    def apply(self, state: State) -> None:
        del state.offers[self.offer]
        hand_over(self.gives, state.holdings[self.by], state.holdings[self.to])
        hand_over(self.takes, state.holdings[self.to], state.holdings[self.by])
        state.delegated.update(self.delegated)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.to)} accepts {words.seat(self.by)}'s offer {self.offer}."


@dataclass(frozen=True)
class EventsHanded(Effect[State]):
    """Events change hands in a swap, seen by its two parties."""

    by: Seat
    to: Seat
    cards: tuple[str, ...]
    type: Literal["events.handed"] = "events.handed"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat in (self.by, self.to)

    def apply(self, state: State) -> None:
        hand_over(self.cards, state.hands[self.by], state.hands[self.to])
        # Whichever Events these are: a third seat must not learn that.
        for offer in state.offers.values():
            if offer.by == self.by and offer.shown:
                state.offers[offer.number] = replace(offer, stale=True)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.by)} hands {words.seat(self.to)} {words.cards(self.cards)}."
