"""A seat in a match, and whoever is in it."""

from typing import Annotated, Literal, NamedTuple, TypedDict

from events.match.terms import SeatPlan

SeatStatus = Literal["empty", "playing", "resigned", "forfeited", "removed"]


class SigningKey(TypedDict):
    """The public key with which a seat signs its moves, as an RFC 8037 JWK."""

    kty: Literal["OKP"]
    crv: Literal["Ed25519"]
    x: Annotated[str, "The key, in unpadded base64url."]


class SeatState(NamedTuple):
    plan: SeatPlan
    status: SeatStatus
    player: str | None = None
    entropy: str | None = None
    joined_seq: int = 0
    # How often it was given up or declined. Each time, a link seat gets a new code.
    vacated: int = 0
    bank_ms: int = 0
    timeouts_in_a_row: int = 0
    moves_made: int = 0
    # The `seq` of its latest move, whoever played it.
    moved_seq: int = 0
    signing_key: SigningKey | None = None
    # The `seq` of its latest signed event.
    signed_seq: int = 0

    @property
    def is_bot(self) -> bool:
        return self.plan.kind == "bot"

    @property
    def is_playing_bot(self) -> bool:
        """Whether a bot chooses its moves. In a fork, a bot may have a seat that had left."""
        return self.is_bot and self.status == "playing"
