"""What a match is created with. It is the data of `match.created`, and never changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from events.match import chance
from games import registry
from games.game import AnyGame
from games.protocol import Seat
from games.shapes import Json, load_options, plain

DAY_SECONDS = 86_400

SeatKind = Literal["me", "open", "invite", "link", "bot"]
Visibility = Literal["public", "unlisted", "private"]


@dataclass(frozen=True)
class Clock:
    move_seconds: int = DAY_SECONDS
    reaction_seconds: int = DAY_SECONDS
    bank_seconds: int = 0
    forfeit_after: int | None = 3

    def allowance_ms(self, reaction: bool) -> int:
        return 1000 * (self.reaction_seconds if reaction else self.move_seconds)


@dataclass(frozen=True)
class SeatPlan:
    """`player` is whom a `me` or `invite` seat is kept for; `level` is a bot's."""

    kind: SeatKind
    player: str | None = None
    level: str | None = None


@dataclass(frozen=True, kw_only=True)
class Terms:
    game: str
    rules_version: int
    cards_hash: str
    options: Json
    seats: tuple[SeatPlan, ...]
    created_by: str
    chance: str
    seed: str = field(repr=False)
    commitment: str
    practice: bool
    clock: Clock = Clock()
    visibility: Visibility = "public"
    bot_delay_ms: int = 0
    tags: Sequence[str] = ()
    first_seat: Seat | None = None
    rematch_of: str | None = None

    @classmethod
    def read(cls, data: Json) -> "Terms":
        seats = tuple(SeatPlan(**seat) for seat in data["seats"])
        return cls(**{**data, "seats": seats, "clock": Clock(**data["clock"])})

    def data(self) -> Json:
        seats = [{k: v for k, v in vars(seat).items() if v is not None} for seat in self.seats]
        return {**plain(self), "seats": seats}

    def rules(self) -> AnyGame:
        return registry.find(self.game, self.rules_version)


def agree(
    game: AnyGame,
    seats: Sequence[SeatPlan],
    created_by: str,
    *,
    options: Json | None = None,
    seed: str | None = None,
    **rest: object,
) -> Terms:
    """Terms for a new match. Raises ValidationError for the options, or BadSetup."""
    chosen = load_options(game, options or {})
    game.check(len(seats), chosen)
    secret = seed or chance.new_seed()
    return Terms(
        game=game.key,
        rules_version=game.version,
        cards_hash=game.cards_hash,
        options=plain(chosen),
        seats=tuple(seats),
        created_by=created_by,
        chance=chance.RECIPE,
        seed=secret,
        commitment=chance.commitment(secret),
        practice=seed is not None,
        **rest,  # type: ignore[arg-type]
    )
