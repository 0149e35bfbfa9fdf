"""Plays any game in memory, with no store, clock or server.

match = Simulation(game, game.variants[0], seed=7).finish(at_random)
match.result, match.steps, match.effects
"""

import random
from collections import deque
from functools import cached_property
from typing import NamedTuple

from games import shapes
from games.chance import Chance
from games.outcome import outcome
from games.protocol import Ask, Effect, Move, Table, Words
from workers.bots.search import Search

# A match that is longer than this will never end.
MOST_MOVES = 20_000
# How often a random seat makes or answers an offer before the next decision.
MEDDLING = 0.15


class Seeded(Chance):
    """Repeatable chance, which counts its draws."""

    def __init__(self, seed=0):
        self.seed = seed
        self.draws = 0

    @cached_property
    def rng(self):
        """Made when first used, as seeding takes longer than most moves that draw nothing."""
        return random.Random(self.seed)

    def below(self, bound):
        self.draws += 1
        return self.rng.randrange(bound)


class Loaded(Seeded):
    """Dice that show the given faces in order. `pick` uses a face too; shuffles stay seeded."""

    def __init__(self, *faces, seed=0):
        super().__init__(seed)
        self.faces = deque(faces)

    def roll(self, sides, what=""):
        assert self.faces, f"No face is loaded for the {what or 'die'} of {sides} sides."
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"The {what or 'die'} of {sides} sides cannot show {face}."
        self.draws += 1
        return face


def at_random(game, state, ask, chance):
    return chance.pick(game.choices(state, ask).moves)


def by_default(game, state, ask, chance):
    return game.default(state, ask)


def by_heuristic(game, state, ask, chance):
    """As a bot plays: on a state imagined from its own view."""
    return game.heuristic(game.imagine(game.view(state, ask.seat), chance), ask, chance)


def by_search(game, state, ask, chance):
    return Search(steady=False)(game, game.view(state, ask.seat), ask, chance)


class Step(NamedTuple):
    """A move and what it brought about. The deal has no seat or move; an offer has no ask."""

    seat: int | None
    ask: Ask | None
    move: Move | None
    effects: tuple[Effect, ...]


class Simulation:
    """One match, dealt and ready. `state` and `chance` may be replaced to stage a position."""

    def __init__(self, game, variant, seed=0, *, first_seat=None, chance=None):
        self.game = game
        self.seats = variant.seats
        self.options = shapes.load_options(game, dict(variant.options))
        self.words = Words([f"Seat {seat}" for seat in range(self.seats)], game.cards)
        self.chance = chance or Seeded(seed)
        # The players' own chance, so that their thinking never moves the dice.
        self.whim = Seeded(f"players {seed}")
        game.check(self.seats, self.options)
        self.state = game.new_state(self.seats, self.options)
        table = Table(self.state, self.chance)
        game.setup(table, self.whim.below(self.seats) if first_seat is None else first_seat)
        self.steps = [Step(None, None, None, tuple(table.effects))]

    @property
    def asks(self):
        return self.game.asks(self.state)

    @property
    def result(self):
        """None while play goes on."""
        return outcome(self.game, self.state, self.seats)

    @property
    def effects(self):
        return [effect for step in self.steps for effect in step.effects]

    def play(self, seat, move):
        """Decides one move. The game's refusals pass through."""
        ask = None
        if not move.anytime:
            ask = next((ask for ask in self.asks if ask.seat == seat), None)
            assert ask, f"Seat {seat} has no open decision."
        table = Table(self.state, self.chance)
        self.game.decide(table, seat, move)
        self.steps.append(Step(seat, ask, move, tuple(table.effects)))
        return self.steps[-1]

    def resign(self, seat):
        table = Table(self.state, self.chance)
        self.state.depart(seat)
        self.game.leave(table, seat)
        self.steps.append(Step(seat, None, None, tuple(table.effects)))
        return self

    def forfeit(self, seat):
        """As the referee does it: the seat is gone before its default move is played."""
        move = self.game.default(self.state, next(ask for ask in self.asks if ask.seat == seat))
        self.state.depart(seat)
        self.play(seat, move)
        return self.resign(seat)

    def advance(self, player=at_random):
        """Plays one move. `player` is one of those above, or a list with one for each seat."""
        players = [player] * self.seats if callable(player) else player
        if step := self._meddle(players):
            return step
        # Default moves let offers lapse.
        offers = [ask for ask in self.game.offers(self.state) if players[ask.seat] is by_heuristic]
        ask = self.whim.pick(offers or self.asks)
        return self.play(ask.seat, players[ask.seat](self.game, self.state, ask, self.whim))

    def finish(self, player=at_random):
        while self.result is None:
            assert len(self.steps) < MOST_MOVES, f"No result after {MOST_MOVES} moves."
            self.advance(player)
        return self

    def _meddle(self, players):
        """Now and then a random seat makes an offer; one that has an offer often answers it."""
        offered = [ask.seat for ask in self.game.offers(self.state)]
        if self.whim.rng.random() >= (0.5 if offered else MEDDLING):
            return None
        seat = self.whim.pick([*range(self.seats), *offered * self.seats])
        if players[seat] is not at_random:
            return None
        moves = self.game.anytime(self.state, seat)
        return self.play(seat, self.whim.pick(moves)) if moves else None
