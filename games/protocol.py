"""The words in which every game talks to the referee."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from math import exp
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from games.chance import Chance

Seat = int


def described(description: str, since: int | None = None) -> dict[str, Any]:
    """Field metadata for the API's spec. `since` marks a later addition: see `games.codec`."""
    return {"metadata": {"description": description} | ({"since": since} if since else {})}


@dataclass(kw_only=True)
class State(ABC):
    """Everything about one game in play, hidden or not. Never stored: effects rebuild it."""

    # Seats that resigned or forfeited. The referee keeps this; a game only reads it.
    departed: frozenset[Seat] = frozenset()
    # Those of them that were still in the game when they left, earliest first.
    quitters: tuple[Seat, ...] = ()
    # Those that the rules had already put out.
    left_when_out: frozenset[Seat] = frozenset()

    def depart(self, seat: Seat) -> None:
        """Notes that a seat has resigned or forfeited. Noting it again changes nothing."""
        if seat in self.departed:
            return
        if self.is_out(seat):
            self.left_when_out |= {seat}
        else:
            self.quitters += (seat,)
        self.departed |= {seat}

    def is_out(self, seat: Seat) -> bool:
        """Whether the rules have put a seat out, so that its place is settled. By default, no."""
        return False

    @abstractmethod
    def copy(self) -> Self:
        """A state that shares nothing mutable with this one."""


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Card:
    """What every card has: `text` says what it does, and `line` is for fun."""

    key: str
    name: str
    line: str
    text: str


@dataclass(frozen=True)
class Words:
    """Names for seats and cards. Games never see a player's name anywhere else."""

    seats: Sequence[str]
    catalogue: Mapping[str, Card]

    def seat(self, seat: Seat) -> str:
        return self.seats[seat]

    def card(self, key: str) -> str:
        return self.catalogue[key].name

    def cards(self, keys: Iterable[str]) -> str:
        return listed([self.card(key) for key in keys])


def listed(items: Sequence[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(items) < 2:
        return items[0] if items else "nothing"
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence to add to an error, if what was sent is near to something right."""
    near = get_close_matches(wrong[:64].lower(), list(known), n=1)
    return f" Did you mean `{near[0]}`?" if near else ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


@dataclass(frozen=True)
class Effect(ABC, Generic[S]):
    """One fact that a move brought about, served whole or not at all.

    A subclass ends with its tag, as in `type: Literal["votes.moved"] = "votes.moved"`. Its other
    fields are integers, strings, booleans, None, or tuples of those. It is hidden from everyone
    until the match is over, unless `seen_by` says otherwise.
    """

    if TYPE_CHECKING:

        @property
        def type(self) -> str: ...

    rule: str = field(kw_only=True)

    def seen_by(self, seat: Seat | None) -> bool:
        """Whether a seat, or a spectator (None), is shown this during play."""
        return False

    @abstractmethod
    def apply(self, state: S) -> None:
        """The only writer of state. It uses no chance and checks nothing."""

    @abstractmethod
    def text(self, words: Words) -> str:
        """A sentence for the story, or "" for bookkeeping that a neighbour already tells."""


@dataclass(frozen=True)
class PublicEffect(Effect[S]):
    """An effect that the whole table sees."""

    def seen_by(self, seat: Seat | None) -> bool:
        return True


@dataclass(frozen=True)
class DrawSeen(Effect[S]):
    """Follows a public draw, and shows its cards to the seat that drew them."""

    seat: Seat
    cards: tuple[str, ...]

    def seen_by(self, seat: Seat | None) -> bool:
        return seat == self.seat

    def apply(self, state: S) -> None:
        """The draw has already moved them."""


@dataclass(frozen=True)
class Move:
    """What a seat sends. A subclass ends with its tag, as effects do."""

    # True for offers and their answers, which are sent without a decision.
    anytime: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def type(self) -> str: ...


class Table(Generic[S]):
    """Where a move is decided: the state, the dice, and the effects so far."""

    def __init__(self, state: S, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.effects: list[Effect[S]] = []

    def emit(self, effect: Effect[S]) -> None:
        effect.apply(self.state)
        self.effects.append(effect)


class Ask(NamedTuple):
    """A question to one seat. A reaction is out of turn, and runs on the reaction clock."""

    seat: Seat
    kind: str
    reaction: bool = False


class Choices(NamedTuple):
    """Legal moves. When they are too many to list, the sensible ones and `complete=False`."""

    moves: Sequence[Move]
    complete: bool = True


class Refusal(Exception):
    """A move against the rules. `detail` says what would be accepted, and nothing hidden."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(f"{rule}: {detail}")
        self.rule = rule
        self.detail = detail


class OfferClosed(Exception):
    """An answer to an offer that is not open to this seat. The message says why."""


class OfferRepeated(Exception):
    """An offer equal to one that this seat still has open."""


class BadSetup(Exception):
    """Seats and options that do not go together. `field` is `seats` or `options.NAME`."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail)
        self.field = field
        self.detail = detail


@dataclass(frozen=True)
class Standing:
    """One seat's place. Rank 1 is best, and level seats share a rank."""

    seat: Seat = field(metadata={"metadata": {"minimum": 0}})
    rank: int = field(metadata={"metadata": {"minimum": 1}})
    score: int


@dataclass(frozen=True)
class Result:
    """How a match came out. A draw has no winners. `standings` runs from best to worst."""

    winners: tuple[Seat, ...]
    standings: tuple[Standing, ...]
    reason: str


def chance_to_lead(own: float, others: Iterable[float], doubt: float) -> float:
    """From strengths, of which a lead of `doubt` makes a seat e times likelier than another."""
    return 1 / (1 + sum(exp(min(50, (other - own) / doubt)) for other in others))


def ranked(scores: Sequence[int], merits: Sequence[tuple[int, ...]]) -> tuple[Standing, ...]:
    """Standings from each seat's score and merit. Higher merit is better; equal merit is level."""
    places = [
        Standing(seat, 1 + sum(other > merit for other in merits), scores[seat])
        for seat, merit in enumerate(merits)
    ]
    return tuple(sorted(places, key=lambda place: place.rank))


def with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    """Stored values as a frozen dataclass takes them: each list, at any depth, as a tuple."""
    return {name: _frozen(v) if type(v) is list else v for name, v in values.items()}


def _frozen(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_frozen(item) if type(item) is list else item for item in items])
