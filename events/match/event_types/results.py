"""The result that an event carries when it ends a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from events.fields import SeatNumber, Seq, public, schema_name
from games.game import AnyGame
from games.protocol import Result, Standing, State, listed

# The `reason` of a result that an arbiter has given.
VOID, RULED = "void", "ruling"
ABANDONED = "abandoned"


@schema_name("Result")
@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """How a match came out."""

    winners: Sequence[SeatNumber] = public(
        "Empty for a draw. Only a ruling can name a seat that resigned or forfeited."
    )
    standings: Sequence[Standing] = public("From best to worst.")
    reason: str = public(
        "The game's own word for its ending, `last-side-left`, `abandoned`, `ruling` or `void`."
    )
    amended_by: Seq | None = public(
        "The `seq` of the ruling that gave this result.", default=None, since=1
    )

    @classmethod
    def of(cls, result: Result | None) -> "MatchResult | None":
        return None if result is None else cls(**vars(result))


def level_standings(game: AnyGame, state: State) -> tuple[Standing, ...]:
    """Returns standings in which every seat has its score, and nobody is ahead."""
    places = sorted(game.standings(state).standings, key=lambda place: place.seat)
    return tuple(Standing(place.seat, 1, place.score) for place in places)


def result_sentence(result: MatchResult | None, seat_names: Sequence[str]) -> str:
    """Returns who won, in words, or "" if there is no result."""
    if result is None:
        return ""
    if result.reason == VOID:
        return "The match is void."
    if not result.winners:
        return "The match is a draw."
    winners = [seat_names[seat] for seat in result.winners]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'} the match."
