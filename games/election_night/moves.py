"""What a seat can send."""

from dataclasses import dataclass, field
from typing import Literal

from games.election_night.cards import Influence
from games.protocol import Move, Seat, described


@dataclass(frozen=True)
class Nominate(Move):
    """Choose your candidate."""

    candidate: str = field(metadata=described("The candidate's key."))
    running_mate: str | None = field(
        default=None, metadata=described("One of the same party, if the match has running mates.")
    )
    type: Literal["nominate"] = "nominate"


@dataclass(frozen=True)
class TakeDice(Move):
    """Draw a card for each influence die, and leave a Steal, a Reroll or a Wild unused."""

    type: Literal["take-dice"] = "take-dice"


@dataclass(frozen=True)
class TakeOne(Move):
    """Draw one card: of a rolled type on a Scandal, or of any type on a Wild."""

    influence: Influence
    type: Literal["take-one"] = "take-one"


@dataclass(frozen=True)
class Steal(Move):
    """On a Steal, take a random card of one type from an opponent, in place of both draws."""

    victim: Seat
    influence: Influence
    type: Literal["steal"] = "steal"


@dataclass(frozen=True)
class Reroll(Move):
    """On a Reroll, roll both influence dice again and draw what they show."""

    type: Literal["reroll"] = "reroll"


@dataclass(frozen=True)
class Claim(Move):
    """Win a face-up state, and end your turn."""

    state: str = field(metadata=described("The state's key."))
    cards: tuple[str, ...] = field(
        default=(),
        metadata=described("A key for each card paid. Each type must reach your `needs` for it."),
    )
    type: Literal["claim"] = "claim"


@dataclass(frozen=True)
class Pass(Move):
    """End your turn without a claim."""

    type: Literal["pass"] = "pass"


@dataclass(frozen=True)
class AskPartner(Move):
    """Once a turn, ask your partner for a card. Only your partner sees what you name."""

    state: str = field(metadata=described("The key of any face-up state."))
    influence: Influence
    type: Literal["ask"] = "ask"


@dataclass(frozen=True)
class Give(Move):
    """Answer your partner with one card, or with none."""

    card: str | None = field(default=None, metadata=described("Any card of yours. Null refuses."))
    type: Literal["give"] = "give"


@dataclass(frozen=True)
class Pledge(Move):
    """Make a leader President with your votes, and become Vice President."""

    to: Seat
    type: Literal["pledge"] = "pledge"


MOVE_TYPES = (Nominate, TakeDice, TakeOne, Steal, Reroll, Claim, Pass, AskPartner, Give, Pledge)
