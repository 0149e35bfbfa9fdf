"""The kinds of card. Their names, words and values are in `cards-N.toml`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from games.edition import Edition
from games.protocol import Card, described, listed

Influence = Literal["political", "financial", "social", "religious"]
Party = Literal["democrat", "republican", "independent", "green"]
Apportionment = Literal[2012, 2024]
# One number for each type of influence, in the order of INFLUENCES.
Amounts = tuple[int, ...]
# The values of some cards of one type.
Values = tuple[int, ...]

INFLUENCES: tuple[Influence, ...] = get_args(Influence)
INDEX = {influence: index for index, influence in enumerate(INFLUENCES)}
BY_TYPE = "By type: political, financial, social, religious."
HIGHEST_VALUE = 5
FACES = {
    f"{influence}-{value}": (index, value)
    for influence, index in INDEX.items()
    for value in range(1, HIGHEST_VALUE + 1)
}
KEYS = {face: key for key, face in FACES.items()}


@dataclass(frozen=True)
class InfluenceCard(Card):
    """Pays `value` of one type of influence."""

    influence: Influence
    value: int
    copies: int
    type: Literal["influence"] = "influence"


@dataclass(frozen=True)
class StateCard(Card):
    """A state, or the District of Columbia, under both apportionments."""

    code: str = field(metadata=described("Its postal code."))
    votes_2012: int
    votes_2024: int
    cost_2012: Amounts = field(metadata=described(BY_TYPE))
    cost_2024: Amounts = field(metadata=described(BY_TYPE))
    type: Literal["state"] = "state"

    def cost(self, apportionment: Apportionment) -> Amounts:
        return self.cost_2012 if apportionment == 2012 else self.cost_2024

    def votes(self, apportionment: Apportionment) -> int:
        return self.votes_2012 if apportionment == 2012 else self.votes_2024


@dataclass(frozen=True)
class Politician(Card):
    party: Party
    modifiers: Amounts = field(metadata=described(f"Taken off a state's cost. {BY_TYPE}"))


@dataclass(frozen=True)
class Candidate(Politician):
    """Runs for President."""

    type: Literal["candidate"] = "candidate"


@dataclass(frozen=True)
class RunningMate(Politician):
    """Adds its modifier to that of a candidate of the same party."""

    type: Literal["running-mate"] = "running-mate"


AnyCard = InfluenceCard | StateCard | Candidate | RunningMate
CARD_TYPES = get_args(AnyCard)


class Box:
    """One version's cards, by key."""

    def __init__(self, edition: Edition) -> None:
        cards = edition.cards(CARD_TYPES)
        self.cards: Mapping[str, AnyCard] = {card.key: card for card in cards}
        self.states = {card.key: card for card in cards if isinstance(card, StateCard)}
        self.candidates = {card.key: card for card in cards if isinstance(card, Candidate)}
        self.running_mates = {card.key: card for card in cards if isinstance(card, RunningMate)}
        influence = [card for card in cards if isinstance(card, InfluenceCard)]
        self.decks = by_type(card.key for card in influence for _ in range(card.copies))


def by_type(keys: Iterable[str]) -> list[Values]:
    """The values of these influence cards for each type, in the order given."""
    piles: list[Values] = [()] * len(INFLUENCES)
    for key in keys:
        index, value = FACES[key]
        piles[index] += (value,)
    return piles


def keys_of(piles: Sequence[Values]) -> tuple[str, ...]:
    return tuple([KEYS[index, value] for index, pile in enumerate(piles) for value in pile])


def spoken(influence: Influence) -> str:
    return "social media" if influence == "social" else influence


def spoken_dice(dice: Iterable[Influence]) -> str:
    return listed([spoken(die) for die in dice])


def spoken_amounts(amounts: Amounts) -> str:
    return listed([f"{n} {spoken(kind)}" for kind, n in zip(INFLUENCES, amounts, strict=True) if n])


def spoken_cards(keys: Iterable[str]) -> str:
    """`political 1+3 and religious 2`."""
    piles = zip(INFLUENCES, by_type(keys), strict=True)
    return listed([f"{spoken(kind)} {'+'.join(map(str, pile))}" for kind, pile in piles if pile])
