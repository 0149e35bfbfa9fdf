"""What a seat can send. Cards are named by key, and money is in dollars."""

from dataclasses import dataclass, field
from typing import Literal

from games.protocol import Move, Seat, described


@dataclass(frozen=True)
class Pass(Move):
    """Make no bid, or go on to the next step of your turn."""

    type: Literal["pass"] = "pass"


@dataclass(frozen=True)
class Bid(Move):
    """Bid on a card in the pool, or raise the bid on the card under auction."""

    card: str
    amount: int = field(metadata=described("At least its `price`. Paying must leave you over $0."))
    type: Literal["bid"] = "bid"


@dataclass(frozen=True)
class Draw(Move):
    """Take your turn's draw from the Events."""

    type: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Play(Move):
    """Play an Event, or use an Asset. The view's `playable` says what each needs."""

    card: str
    rival: Seat | None = field(default=None, metadata=described("One of the card's `rivals`."))
    target: str | None = field(default=None, metadata=described("One of the card's `targets`."))
    type: Literal["play"] = "play"


@dataclass(frozen=True)
class Attack(Move):
    """Attack a rival, in your attack step or straight from Wagons."""

    rival: Seat
    attackers: tuple[str, ...] = field(metadata=described("Ready Employees, the leader first."))
    type: Literal["attack"] = "attack"


@dataclass(frozen=True)
class Defend(Move):
    """End a fight by naming your defenders, or none."""

    defenders: tuple[str, ...] = field(
        default=(),
        metadata=described("Ready Employees. The first is free, the rest are delegated."),
    )
    type: Literal["defend"] = "defend"


@dataclass(frozen=True)
class EndTurn(Move):
    """Make your discards and end your turn, from any step after the draw."""

    discard: str | None = field(
        default=None, metadata=described("An Event in your hand or a Resource of yours, if any.")
    )
    excess: tuple[str, ...] = field(
        default=(), metadata=described("Just enough further Events to leave you five.")
    )
    type: Literal["end-turn"] = "end-turn"


@dataclass(frozen=True)
class Offer(Move):
    """Offer a swap of Assets and Events, or a lateral transfer of Employees."""

    anytime = True
    to: Seat
    give: tuple[str, ...] = field(default=(), metadata=described("Cards of yours."))
    take: tuple[str, ...] = field(
        default=(), metadata=described("Resources of theirs, and Events asked for by name.")
    )
    any_events: int = field(
        default=0, metadata=described("How many more Events you ask for, of their choice.")
    )
    type: Literal["offer"] = "offer"


@dataclass(frozen=True)
class Accept(Move):
    """Accept an offer made to you."""

    anytime = True
    offer: int = field(metadata=described("Its number."))
    events: tuple[str, ...] = field(
        default=(), metadata=described("The Events that it leaves to your choice.")
    )
    type: Literal["accept"] = "accept"


@dataclass(frozen=True)
class Decline(Move):
    """Decline an offer made to you."""

    anytime = True
    offer: int = field(metadata=described("Its number."))
    type: Literal["decline"] = "decline"


@dataclass(frozen=True)
class Withdraw(Move):
    """Take back an offer of yours."""

    anytime = True
    offer: int = field(metadata=described("Its number."))
    type: Literal["withdraw"] = "withdraw"


MOVE_TYPES = (Pass, Bid, Draw, Play, Attack, Defend, EndTurn, Offer, Accept, Decline, Withdraw)
