"""A seat in a match, and whoever is in it."""

from typing import Literal, NamedTuple

from events.match.terms import SeatPlan

SeatStatus = Literal["empty", "playing", "resigned", "forfeited"]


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

    @property
    def is_bot(self) -> bool:
        return self.plan.kind == "bot"
