"""What a match is created with. It is the data of `match.created`, and never changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from events.fields import (
    Count,
    Format,
    Hex32,
    OptionsJson,
    Positive,
    SeatNumber,
    Seq,
    Timestamp,
    public,
    secret,
)
from events.match import chance
from games import registry
from games.codec import decode, encode
from games.game import AnyGame
from games.shapes import Json, load_options

DAY_SECONDS = 86_400

SeatKind = Literal["me", "open", "invite", "link", "bot"]
Visibility = Literal["public", "unlisted", "private"]
BOT_LEVELS = ("random", "heuristic", "search")
BotLevel = Annotated[str, Format(known=BOT_LEVELS), "A bot's strength."]
RulesVersion = Annotated[Positive, "The version of the game's rules and cards."]
CardsHash = Annotated[Hex32, "The SHA-256 of this version's cards."]
Commitment = Annotated[Hex32, "The SHA-256 of the secret seed's 32 bytes."]


@dataclass(frozen=True)
class Clock:
    """The time allowed."""

    move_seconds: Positive = public("For each decision.", default=DAY_SECONDS)
    reaction_seconds: Positive = public("For each decision out of turn.", default=DAY_SECONDS)
    bank_seconds: Count = public("Each player's spare time, for the whole match.", default=0)
    forfeit_after: Positive | None = public(
        "Timeouts in a row that forfeit a seat. Null: never.", default=3
    )

    def allowance_ms(self, reaction: bool) -> int:
        return 1000 * (self.reaction_seconds if reaction else self.move_seconds)


@dataclass(frozen=True)
class SeatPlan:
    """A seat as the creator asked for it."""

    kind: SeatKind
    player: str | None = public("The id of the player that it is kept for.", default=None, since=1)
    level: BotLevel | None = public(default=None, since=1)


@dataclass(frozen=True, kw_only=True)
class Terms:
    game: str = public()
    rules_version: RulesVersion = public()
    cards_hash: CardsHash = public()
    options: OptionsJson = public()
    seats: Sequence[SeatPlan] = public()
    created_by: str = public("The creator's id.")
    chance: Literal["hmac-sha256-1"] = public(
        "The recipe by which dice and shuffles follow from the seed."
    )
    seed: Hex32 = secret("Only in the whole log of a match that is over.")
    commitment: Commitment = public()
    practice: bool = public("Whether its creator chose the seed, or it is a fork.")
    clock: Clock = public(default=Clock())
    visibility: Visibility = public(default="public")
    bot_delay_ms: Count = public("How long bots wait before they move.", default=0)
    tags: Sequence[str] = public(default=())
    first_seat: SeatNumber | None = public("Null if it is left to chance.", default=None)
    rematch_of: str | None = public("The match that this one follows.", default=None)
    join_by: Timestamp | None = public(
        "When the server cancels the match, if it still waits.", default=None, since=2
    )
    rated: bool = public("Whether it counts for ratings.", default=False, since=2)
    tournament: str | None = public("The tournament that it is part of.", default=None, since=2)
    seek: bool = public("Whether the server made it for players' seeks.", default=False, since=2)
    fork_of: str | None = public("The match that this one is a fork of.", default=None, since=2)
    fork_at: Seq | None = public("With `fork_of`: that match's `seq`.", default=None, since=2)

    @property
    def arranged(self) -> bool:
        """Whether the server has paired its players. No player can then cancel it."""
        return self.seek or self.tournament is not None

    @classmethod
    def read(cls, data: Json) -> "Terms":
        return decode(cls, data)

    def data(self) -> Json:
        """Returns the terms as they are stored."""
        stored: Json = encode(self).data
        return stored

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
    """Returns terms for a new match. Raises ValidationError for the options, or BadSetup."""
    chosen = load_options(game, options or {})
    game.check(len(seats), chosen)
    seed_in_use = seed or chance.new_seed()
    return Terms(
        game=game.key,
        rules_version=game.version,
        cards_hash=game.cards_hash,
        options=encode(chosen).data,
        seats=tuple(seats),
        created_by=created_by,
        chance=chance.RECIPE,
        seed=seed_in_use,
        commitment=chance.commitment(seed_in_use),
        practice=seed is not None,
        **rest,  # type: ignore[arg-type]
    )


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """The part of a match's terms that a seek or a tournament fixes before it has the players."""

    game: str = public()
    rules_version: RulesVersion = public()
    options: OptionsJson = public()
    clock: Clock = public()
    rated: bool = public("Whether play counts for ratings.")

    def terms(self, seats: Sequence[SeatPlan], created_by: str, **rest: Any) -> Terms:
        """Returns terms for a new match. `rest` is as for `agree`."""
        game = registry.find(self.game, self.rules_version)
        return agree(
            game,
            seats,
            created_by,
            options=self.options,
            clock=self.clock,
            rated=self.rated,
            **rest,
        )
