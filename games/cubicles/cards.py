"""The kinds of card. Their names, words and values are in `cards-N.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from games.edition import Edition
from games.protocol import Card, described

Role = Literal["Management", "Tech", "Sales", "Finance", "Legal", "Admin"]
Timing = Literal["steps", "attack", "defence", "defence-only"]
Perk = Literal[
    "discount",
    "teamwork",
    "defence",
    "cushion",
    "spoils",
    "refill",
    "immunity",
    "type-skillz",
    "type-clout",
    "lead",
    "support",
    "front",
    "backup",
    "tenure",
]
Action = Literal[
    "gain",
    "fine",
    "audit",
    "skillz",
    "clout",
    "morale",
    "cover",
    "delegate",
    "remove",
    "fire",
    "softball",
    "draw",
]

TIMING = described(
    "`steps` is your Wagons or CYA step. `attack` adds your attack step, and `defence` adds "
    "the time while you defend. `defence-only` is that time alone."
)


@dataclass(frozen=True, kw_only=True)
class Holding(Card):
    """A card that stays in play."""

    perk: Perk | None = field(default=None, metadata=described("Its lasting benefit: see `text`."))
    amount: int = field(default=0, metadata=described("The dollars, points or cards in `text`."))
    favours: Role | None = field(default=None, metadata=described("The type that its perk helps."))


@dataclass(frozen=True, kw_only=True)
class Corporation(Holding):
    """A seat's firm. `bonus` is added to the starting budget."""

    bonus: int = 0
    type: Literal["corporation"] = "corporation"


@dataclass(frozen=True, kw_only=True)
class Employee(Holding):
    """Attacks with `skillz` and defends with `clout`. `role` is its type."""

    cost: int
    role: Role
    skillz: int
    clout: int
    type: Literal["employee"] = "employee"


@dataclass(frozen=True, kw_only=True)
class Asset(Holding):
    """Has a perk, or an `action` that is played like an Event, once a Quarter."""

    cost: int
    action: Action | None = None
    timing: Timing = field(default="steps", metadata=TIMING)
    type: Literal["asset"] = "asset"


@dataclass(frozen=True, kw_only=True)
class Event(Card):
    """Played from the hand for its `action`, and then discarded."""

    action: Action
    amount: int = field(default=0, metadata=described("The dollars or points in `text`."))
    timing: Timing = field(metadata=TIMING)
    copies: int
    type: Literal["event"] = "event"


AnyCard = Corporation | Employee | Asset | Event
CARD_TYPES = get_args(AnyCard)


class Deck:
    """One version's cards, by key. Only Events have copies, so a key names any card in play."""

    def __init__(self, edition: Edition) -> None:
        cards = edition.cards(CARD_TYPES)
        self.cards: Mapping[str, AnyCard] = {card.key: card for card in cards}
        self.corporations = {card.key: card for card in cards if isinstance(card, Corporation)}
        self.employees = {card.key: card for card in cards if isinstance(card, Employee)}
        self.assets = {card.key: card for card in cards if isinstance(card, Asset)}
        self.events = {card.key: card for card in cards if isinstance(card, Event)}
        self.resources: Mapping[str, Employee | Asset] = {**self.employees, **self.assets}
        self.perks = {card.key: card for card in cards if isinstance(card, Holding) and card.perk}
        self.tools = {key: card for key, card in self.assets.items() if card.action}
        self.actions: Mapping[str, Event | Asset] = {**self.events, **self.tools}
        self.event_copies = [key for key, card in self.events.items() for _ in range(card.copies)]

    def split(self, keys: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The Resources among these keys, and the Events, each sorted."""
        return (
            tuple(sorted(key for key in keys if key in self.resources)),
            tuple(sorted(key for key in keys if key in self.events)),
        )
