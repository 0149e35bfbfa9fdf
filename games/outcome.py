"""How seats that resigned or forfeited change a result. This is the same in every game."""

from collections.abc import Sequence

from games.game import AnyGame
from games.protocol import Result, Seat, State, ranked

LAST_SIDE_LEFT = "last-side-left"


def outcome(game: AnyGame, state: State, seats: int) -> Result | None:
    """The result, or None while play goes on."""
    playing = bool(game.asks(state))
    if not state.departed:
        return None if playing else game.standings(state)
    sides = sides_left(game, state, seats)
    if playing and len(sides) > 1:
        return None
    result = game.standings(state)
    winners = [seat for seat in result.winners if seat not in state.departed]
    if not winners and (result.winners or len(sides) == 1):
        winners = list(_best_side(result, sides))
    places = sorted(result.standings, key=lambda place: place.seat)
    merits = [(staying_power(game, state, p.seat), p.seat in winners, -p.rank) for p in places]
    standings = ranked([place.score for place in places], merits)
    walkover = playing or (_version(game) > 1 and len(sides) == 1 < len(game.sides(state, seats)))
    return Result(tuple(winners), standings, LAST_SIDE_LEFT if walkover else result.reason)


def sides_left(game: AnyGame, state: State, seats: int) -> list[list[Seat]]:
    """Returns the sides that can still win, each without its seats that have left."""
    return [
        present
        for side in game.sides(state, seats)
        if (present := [seat for seat in side if seat not in state.departed])
    ]


def staying_power(game: AnyGame, state: State, seat: Seat) -> int:
    """Returns what ranks a seat before anything in the game does. Higher is better.

    In version 1, every seat that left is below every seat that stayed. From version 2, an earlier
    leaver is also below a later one, and a seat that was already out counts as having stayed.
    """
    if _version(game) == 1:
        return int(seat not in state.departed)
    if seat not in state.departed - state.left_when_out:
        return len(state.quitters)
    # A state imagined from a view knows who has left, but not in what order.
    return state.quitters.index(seat) if seat in state.quitters else -1


def _version(game: AnyGame) -> int:
    # Release 1 asked only for `asks`, `sides` and `standings`.
    return getattr(game, "version", 1)


def _best_side(result: Result, sides: Sequence[Sequence[Seat]]) -> Sequence[Seat]:
    """Nobody, if the best sides are level."""
    rank = {place.seat: place.rank for place in result.standings}
    places = [min(rank[seat] for seat in side) for side in sides]
    best = [side for side, place in zip(sides, places, strict=True) if place == min(places)]
    return best[0] if len(best) == 1 else ()
