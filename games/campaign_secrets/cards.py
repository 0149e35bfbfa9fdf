"""The kinds of card. Their names, words and values are in `cards-N.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from games.edition import Edition
from games.protocol import Card

PRIMARIES = "primaries"
ELECTION_DAY = "election-day"

Timing = Literal["any", "defence", "before-primaries", "after-primaries", "trailing"]


@dataclass(frozen=True)
class GameCard(Card):
    """`timing` says when the card may be played."""

    timing: Timing
    copies: int


@dataclass(frozen=True)
class Secret(GameCard):
    """Lies face down: its holder pays `cost` if it is revealed, and scores `benefit` if not."""

    cost: int
    benefit: int
    type: Literal["secret"] = "secret"


@dataclass(frozen=True)
class Gain(GameCard):
    """The target gains `points` from the undecided vote."""

    points: int
    type: Literal["gain"] = "gain"


@dataclass(frozen=True)
class Loss(GameCard):
    """The target loses `points` to the undecided vote."""

    points: int
    type: Literal["loss"] = "loss"


@dataclass(frozen=True)
class Take(GameCard):
    """The target takes up to `points` from its opponents: at most `limit` from each, if set."""

    points: int
    limit: int | None = None
    type: Literal["take"] = "take"

    def most_from(self, votes: int) -> int:
        """What this can take from one opponent who has so many votes."""
        return min(votes, self.limit or self.points)


@dataclass(frozen=True)
class Reveal(GameCard):
    """Reveals one of the target's secrets, unless defences reach `strength`."""

    strength: int
    type: Literal["reveal"] = "reveal"


@dataclass(frozen=True)
class Defence(GameCard):
    """Played out of turn, to add `strength` against a reveal."""

    strength: int
    type: Literal["defence"] = "defence"


@dataclass(frozen=True)
class Look(GameCard):
    """The target looks at a secret that lies before another seat."""

    type: Literal["look"] = "look"


@dataclass(frozen=True)
class Shift(GameCard):
    """Moves another seat's secret to the target."""

    type: Literal["shift"] = "shift"


@dataclass(frozen=True)
class Swap(GameCard):
    """Exchanges one of the target's secrets for another seat's."""

    type: Literal["swap"] = "swap"


@dataclass(frozen=True)
class Milestone(GameCard):
    """The Primaries or Election Day, which act when drawn and are never played."""

    type: Literal["milestone"] = "milestone"


AnyCard = Secret | Gain | Loss | Take | Reveal | Defence | Look | Shift | Swap | Milestone
CARD_TYPES = get_args(AnyCard)


class Deck:
    """One version's cards, by key."""

    def __init__(self, edition: Edition) -> None:
        self.version = edition.version
        cards = edition.cards(CARD_TYPES)
        self.cards: Mapping[str, AnyCard] = {card.key: card for card in cards}
        self.secrets = {card.key: card for card in cards if isinstance(card, Secret)}
        self.defences = {card.key: card for card in cards if isinstance(card, Defence)}
        # Every card that can be held: all but the two milestones.
        self.copies = {card.key: card.copies for card in cards if not isinstance(card, Milestone)}

    def strength(self, defences: tuple[str, ...]) -> int:
        return sum(self.defences[key].strength for key in defences)


def spread(copies: Mapping[str, int]) -> list[str]:
    """A key for each copy."""
    return [key for key, count in copies.items() for _ in range(count)]
