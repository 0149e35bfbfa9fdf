"""Decides a fork: a practice match that plays on from a position of a finished one. Pure.

A fork has its parent's cards, hidden ones too, and a seed of its own for whatever chance follows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from events.event import Event
from events.match import seating
from events.match.chance import SeededChance
from events.match.event_types import EVENT_TYPES
from events.match.event_types.forks import MatchForked
from events.match.event_types.play import GameStep, MatchStarted, MoveMade
from events.match.pending_events import PendingEvents
from events.match.position import Step, checked_position, new_state, run_step
from events.match.state import Match
from events.match.terms import SeatPlan, Terms, agree
from events.problem import Problem, invalid
from games.codec import decode, encode
from games.shapes import load_move

# Every load of a fork replays its history, and a fork of a fork adds to that.
MOST_STEPS = 10_000


def require_position(parent: Match, at: int) -> None:
    """Raises a Problem unless the match is finished, and was being played after event `at`."""
    if parent.finished_seq is None:
        detail = f"The match is {parent.status}, and only a finished one can be forked."
        raise Problem("wrong-status", detail)
    if not parent.started_seq <= at < parent.finished_seq:
        span = f"{parent.started_seq} to {parent.finished_seq - 1}"
        raise invalid("at", f"Must be from {span}: after the deal, and before the match ended.")


def history_of(parent: Match, events: Iterator[Event]) -> tuple[Step, ...]:
    """Returns the steps in a match's first events, after those that it inherited itself."""
    history: list[Step] = []
    game, chance = parent.game, _RecordingChance(parent.key)
    state = parent.forked_state.copy() if parent.forked_state else new_state(parent.terms)
    if parent.terms.first_seat is None:
        chance.roll(len(parent.seats))
    for event in events:
        if event["type"] == MatchForked.type:
            history += decode(MatchForked, event["data"]).history
        elif step := _step_in(parent, event):
            chance.numbers = []
            run_step(game, state, step, chance)
            history.append(replace(step, numbers=tuple(chance.numbers)))
        if len(history) > MOST_STEPS:
            raise invalid("at", f"A fork starts within {MOST_STEPS:,} moves of the first deal.")
    return tuple(history)


def fork_terms(
    parent: Match,
    at: int,
    history: Sequence[Step],
    seats: Sequence[SeatPlan],
    creator: str,
    **chosen: Any,
) -> Terms:
    """Returns a fork's terms. `chosen` is as for `agree`, and has the parent's pace by default."""
    before = parent.terms
    terms = agree(
        parent.game,
        seats,
        creator,
        options=before.options,
        visibility=before.visibility,
        first_seat=history[0].seat,
        fork_of=parent.id,
        fork_at=at,
        **{"clock": before.clock, "bot_delay_ms": before.bot_delay_ms, **chosen},
    )
    return replace(terms, practice=True)


def convene(pending: PendingEvents, history: Sequence[Step]) -> None:
    """Like `seating.convene`, for a fork."""
    seating.create(pending)
    inherit(pending, history)
    seating.seat_creator(pending)


def inherit(pending: PendingEvents, history: Sequence[Step]) -> Event:
    """Gives a fork its position. Raises as `checked_position` does."""
    match = pending.match
    # As with `PendingEvents.table`, this spares `record` the same work.
    match.forked_state = checked_position(match.terms, history)
    return pending.record("server", None, MatchForked(history=history))


def _step_in(parent: Match, event: Event) -> Step | None:
    """Returns what the rules were asked in an event, or None if they did not run."""
    shape, data, seat = EVENT_TYPES[event["type"]], event["data"], event["actor"]["seat"]
    if event["seq"] < parent.started_seq or not issubclass(shape, GameStep):
        return None
    if shape is MatchStarted:
        return None if parent.terms.fork_of else Step(seat=data["first_seat"])
    assert seat is not None
    if shape is MoveMade:
        # A signed move is stored as it was sent.
        move = encode(load_move(parent.game, data["move"])).data
        return Step(seat=seat, move=move, leaves=data.get("forfeited", False))
    return Step(seat=seat, leaves=True)


class _RecordingChance(SeededChance):
    """Keeps the numbers that it gives. They tell nothing of the seed."""

    def __init__(self, key: bytes) -> None:
        super().__init__(key)
        self.numbers: list[int] = []

    def below(self, bound: int) -> int:
        self.numbers.append(super().below(bound))
        return self.numbers[-1]
