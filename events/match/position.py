"""A position as the steps that led to it. It names no player and holds no seed. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from events.fields import Count, MoveJson, SeatNumber, public, schema_name
from events.match.terms import Terms
from games.chance import Chance
from games.game import AnyGame
from games.outcome import outcome
from games.protocol import State, Table
from games.shapes import load_move, load_options


@schema_name("HistoryStep")
@dataclass(frozen=True, kw_only=True)
class Step:
    """One run of the game's rules. The first step of a history is the deal."""

    seat: SeatNumber = public("The seat that moves or leaves. For the deal, the first seat.")
    move: MoveJson | None = public(default=None, since=1)
    leaves: bool = public(
        "True if the seat leaves. With `move`, by forfeit.", default=False, since=1
    )
    numbers: Sequence[Count] = public(
        "Each number below a bound that the rules asked of chance, in order.", default=(), since=1
    )


class Unreachable(Exception):
    """A history is not one that the rules allow. The message says why."""


def new_state(terms: Terms) -> Any:
    """Returns the game's state before the deal."""
    game = terms.rules()
    return game.new_state(len(terms.seats), load_options(game, terms.options))


def run_step(game: AnyGame, state: State, step: Step, chance: Chance) -> None:
    """Changes the state as the referee did. Raises what `Game.decide` raises."""
    table = Table(state, chance)
    if step.leaves:
        state.depart(step.seat)
    if step.move is not None:
        game.decide(table, step.seat, load_move(game, step.move))
    if step.leaves:
        game.leave(table, step.seat)
    elif step.move is None:
        game.setup(table, step.seat)


def position_after(terms: Terms, history: Iterable[Step]) -> Any:
    """Returns the game's state after a history that is known to be sound."""
    game, state = terms.rules(), new_state(terms)
    for step in history:
        run_step(game, state, step, _ReplayedChance(step.numbers))
    return state


def checked_position(terms: Terms, history: Sequence[Step]) -> Any:
    """Returns the same, for any history. Raises Unreachable, or what `Game.decide` raises."""
    game, state, seats = terms.rules(), new_state(terms), len(terms.seats)
    if not history or history[0] != Step(seat=terms.first_seat or 0, numbers=history[0].numbers):
        raise Unreachable("Its history does not start with the deal, from the terms' first seat.")
    for number, step in enumerate(history):
        if type(step.seat) is not int or not 0 <= step.seat < seats:
            raise Unreachable(f"Step {number} of its history is of no seat.")
        if number and not _is_in_turn(game, state, step):
            raise Unreachable(f"Step {number} of its history is not one that its seat could take.")
        run_step(game, state, step, chance := _ReplayedChance(step.numbers))
        if chance.left:
            raise Unreachable(f"Step {number} of its history has more numbers than the rules use.")
        if outcome(game, state, seats):
            raise Unreachable(f"The game is over at step {number} of its history.")
    return state


def _is_in_turn(game: AnyGame, state: State, step: Step) -> bool:
    if step.leaves and step.seat in state.departed:
        return False
    if step.move is None:
        return step.leaves
    asked = any(ask.seat == step.seat for ask in game.asks(state))
    return asked or load_move(game, step.move).anytime


class _ReplayedChance(Chance):
    """Gives the rules the numbers that they were given before."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self.left = list(reversed(numbers))

    def below(self, bound: int) -> int:
        number = self.left.pop() if self.left else None
        if type(number) is not int or not 0 <= number < bound:
            raise Unreachable(f"Its history lacks a number below {bound} where the rules need one.")
        return number
