"""Bots against bots, with no server. The same seed gives the same matches."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from marshmallow import ValidationError

from events.match import Match, play, schedule, seating
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan, agree
from events.proof import export
from events.proof.keyring import Key
from games import registry
from games.protocol import OfferClosed, OfferRepeated, Refusal, Seat
from games.shapes import Json, load_move, plain
from projections import narration, views
from workers.bots.custom import BadEntrant, load_custom_bot
from workers.bots.levels import LEVELS, answer
from workers.bots.search import Search

# Saved matches are signed, so that they can be read like any other. Everyone knows this key.
_KEY = Key(hashlib.sha256(b"arena").digest())
_START = 1_767_225_600_000


class MatchOutcome(NamedTuple):
    """How one match came out. `entrants` gives each seat's place in the list of levels."""

    entrants: list[int]
    winners: list[Seat]
    moves: int


@dataclass(frozen=True)
class Arena:
    game: str
    levels: Sequence[str]
    options: Json
    seed: str
    budget: int
    save: Path | None = None

    def check(self) -> None:
        """Checks the game, options and bots before play. Raises what setting up a match would."""
        for level in set(self.levels).difference(LEVELS):
            if ":" not in level:
                levels = ", ".join(LEVELS)
                raise BadEntrant(f"{level} is not a level ({levels}) or a `module:function`.")
            load_custom_bot(level)
        self._start_match(0)

    def play(self, number: int) -> MatchOutcome:
        """Plays match `number`. Each deal is played once for each rotation of the seats."""
        pending, entrants = self._start_match(number)
        match, search = pending.match, Search(self.budget, steady=False)
        names = {_player(index): level for index, level in enumerate(self.levels)}
        random.seed(match.id)  # so that a custom bot that uses `random` is repeatable
        while not match.over:
            if bot_tasks := schedule.bot_tasks(match):
                ask = bot_tasks[0].ask
                play.move(pending, "bot", ask.seat, answer(match, ask, search))
            else:
                asked = next(iter(match.decisions))
                _play_custom_bot(pending, asked, self.levels[entrants[asked]], names)
        if self.save:
            lines = export.lines(match, pending.events, names, _KEY, [_KEY.jwk])
            (self.save / f"{self.game}-{number + 1:05}.jsonl").write_bytes(b"".join(lines))
        assert match.result
        moves = sum(seat_state.moves_made for seat_state in match.seats)
        return MatchOutcome(entrants, match.result["winners"], moves)

    def _start_match(self, number: int) -> tuple[PendingEvents, list[int]]:
        count = len(self.levels)
        entrants = [(place + number) % count for place in range(count)]
        plans = [
            SeatPlan("bot", level=self.levels[each])
            if self.levels[each] in LEVELS
            else SeatPlan("invite", _player(each))
            for each in entrants
        ]
        seed = _digest(f"{self.seed} deal {number // count}")
        game = registry.find(self.game)
        terms = agree(game, plans, _player(0), options=self.options, seed=seed, first_seat=0)
        pending = PendingEvents(Match(_digest(f"{self.seed} match {number}")[:26], terms), _START)
        seating.create(pending)
        for place, plan in enumerate(plans):
            if plan.player:
                seating.join(pending, plan.player, place, None)
        seating.start_if_full(pending)
        return pending, entrants


def _play_custom_bot(pending: PendingEvents, asked: Seat, name: str, names: dict[str, str]) -> None:
    match = pending.match
    view = plain(views.view(match, asked))
    narration.name_view(view, names)
    sent = load_custom_bot(name)(view)
    if not isinstance(sent, dict):
        raise BadEntrant(f"{name} must return a move as a dict, not {type(sent).__name__}.")
    try:
        play.move(pending, "player", asked, load_move(match.game, sent))
    except (ValidationError, Refusal, OfferClosed, OfferRepeated) as error:
        raise BadEntrant(f"{name} sent {sent} at seq {match.seq}, refused: {error}") from None


def _player(entrant: int) -> str:
    return f"{entrant:020x}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
