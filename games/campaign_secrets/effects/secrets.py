"""What happens to secrets on the table. `secret` is always a table number."""

from dataclasses import dataclass, replace
from typing import Literal

from games.campaign_secrets.state import OpenReveal, PlacedSecret, State
from games.protocol import Effect, PublicEffect, Seat, Words


@dataclass(frozen=True)
class SecretPlaced(PublicEffect[State]):
    """A seat puts a card face down before a seat, where it gets the number `secret`."""

    seat: Seat
    secret: int
    on: Seat
    type: Literal["secret.placed"] = "secret.placed"

    def apply(self, state: State) -> None:
        # SecretChosen follows, and fills in the card.
        state.secrets[self.secret] = PlacedSecret("", self.on, self.seat, known_by=(self.seat,))
        state.secrets_placed = self.secret

    def text(self, words: Words) -> str:
        where = "and keeps it" if self.on == self.seat else f"in front of {words.seat(self.on)}"
        return f"{words.seat(self.seat)} lays secret {self.secret} face down {where}."


@dataclass(frozen=True)
class SecretChosen(Effect[State]):
    """Which card was just placed, shown only to the seat that placed it."""

    seat: Seat
    secret: int
    card: str
    type: Literal["secret.chosen"] = "secret.chosen"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat == self.seat

    def apply(self, state: State) -> None:
        state.hands[self.seat].remove(self.card)
        state.secrets[self.secret] = state.secrets[self.secret]._replace(card=self.card)

    def text(self, words: Words) -> str:
        return f"It is {words.card(self.card)}."


@dataclass(frozen=True)
class SecretInspected(PublicEffect[State]):
    """A seat looks at a face-down secret."""

    seat: Seat
    secret: int
    type: Literal["secret.inspected"] = "secret.inspected"

    def apply(self, state: State) -> None:
        secret = state.secrets[self.secret]
        known_by = tuple(sorted({*secret.known_by, self.seat}))
        state.secrets[self.secret] = secret._replace(known_by=known_by)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} looks at secret {self.secret}."


@dataclass(frozen=True)
class SecretSeen(Effect[State]):
    """What a look found, shown only to the seat that looked."""

    seat: Seat
    secret: int
    card: str
    type: Literal["secret.seen"] = "secret.seen"

    def seen_by(self, seat: Seat | None) -> bool:
        return seat == self.seat

    def apply(self, state: State) -> None:
        """The inspection has already recorded who knows."""

    def text(self, words: Words) -> str:
        return f"It is {words.card(self.card)}."


@dataclass(frozen=True)
class SecretMoved(PublicEffect[State]):
    """A secret gets a new holder, and stays face down."""

    secret: int
    to: Seat
    type: Literal["secret.moved"] = "secret.moved"

    def apply(self, state: State) -> None:
        state.secrets[self.secret] = state.secrets[self.secret]._replace(holder=self.to)

    def text(self, words: Words) -> str:
        return f"Secret {self.secret} moves to {words.seat(self.to)}."


@dataclass(frozen=True)
class RevealOpened(PublicEffect[State]):
    """The card just played threatens a secret, and every other seat is asked to defend it."""

    secret: int
    strength: int
    type: Literal["reveal.opened"] = "reveal.opened"

    def apply(self, state: State) -> None:
        waiting = tuple(seat for seat in state.seats if seat != state.turn)
        state.reveal = OpenReveal(state.discards[-1], self.secret, self.strength, 0, waiting)

    def text(self, words: Words) -> str:
        return f"Secret {self.secret} will come out unless defences reach {self.strength}."


@dataclass(frozen=True)
class RevealAnswered(PublicEffect[State]):
    """A seat spends defences of this total strength, or none."""

    seat: Seat
    cards: tuple[str, ...]
    strength: int
    type: Literal["reveal.answered"] = "reveal.answered"

    def apply(self, state: State) -> None:
        assert state.reveal
        for card in self.cards:
            state.discard(self.seat, card)
        waiting = tuple(seat for seat in state.reveal.waiting if seat != self.seat)
        defence = state.reveal.defence + self.strength
        state.reveal = replace(state.reveal, defence=defence, waiting=waiting)

    def text(self, words: Words) -> str:
        if not self.cards:
            return f"{words.seat(self.seat)} offers no defence."
        cards = words.cards(self.cards)
        return f"{words.seat(self.seat)} defends with {cards} (strength {self.strength})."


@dataclass(frozen=True)
class RevealStopped(PublicEffect[State]):
    """The defences were strong enough, and the secret stays face down."""

    secret: int
    type: Literal["reveal.stopped"] = "reveal.stopped"

    def apply(self, state: State) -> None:
        state.reveal = None

    def text(self, words: Words) -> str:
        return f"The story dies, and secret {self.secret} stays face down."


@dataclass(frozen=True)
class SecretRevealed(PublicEffect[State]):
    """A reveal goes through: the secret is shown and discarded."""

    secret: int
    card: str
    type: Literal["secret.revealed"] = "secret.revealed"

    def apply(self, state: State) -> None:
        del state.secrets[self.secret]
        state.discards.append(self.card)
        state.reveal = None

    def text(self, words: Words) -> str:
        return f"Secret {self.secret} is out: {words.card(self.card)}!"


EFFECT_TYPES = (
    SecretPlaced,
    SecretChosen,
    SecretInspected,
    SecretSeen,
    SecretMoved,
    RevealOpened,
    RevealAnswered,
    RevealStopped,
    SecretRevealed,
)
