"""What a seat can send."""

from dataclasses import dataclass, field
from typing import Literal

from games.protocol import Move, Seat, described


@dataclass(frozen=True)
class Share:
    """The points that a take draws from one seat."""

    seat: Seat
    points: int


@dataclass(frozen=True)
class Play(Move):
    """Play a card from your hand on any seat."""

    card: str = field(metadata=described("The card's key."))
    on: Seat = field(metadata=described("The target, which gets the card's effect."))
    secret: int | None = field(
        default=None,
        metadata=described(
            "A secret's table number: one of the target's for a reveal or a swap, another "
            "seat's for a look or a shift. Left out when the card has none to act on."
        ),
    )
    swap_for: int | None = field(
        default=None,
        metadata=described("For a swap: the number of the secret that the target receives."),
    )
    shares: tuple[Share, ...] = field(
        default=(),
        metadata=described(
            "For a take: opponents of the target, each at most once, giving from 1 point up to "
            "its votes and the card's `limit`. Together they give at most the card's `points`."
        ),
    )
    type: Literal["play"] = "play"


@dataclass(frozen=True)
class Defend(Move):
    """Answer a reveal with any number of defences from your hand, or with none."""

    cards: tuple[str, ...] = field(default=(), metadata=described("A key for each card played."))
    type: Literal["defend"] = "defend"


@dataclass(frozen=True)
class Discard(Move):
    """Give up a card, on a turn when none of yours can be played."""

    card: str = field(metadata=described("The card's key."))
    type: Literal["discard"] = "discard"


MOVE_TYPES = (Play, Defend, Discard)
