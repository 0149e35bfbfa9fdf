"""A few seeded matches of one variant, played once and then shared by all the checks."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

import orjson

from games import registry, shapes
from games.protocol import OfferClosed, OfferRepeated, Refusal, State, Table
from tests.games.simulation import (
    MOST_MOVES,
    Seeded,
    Simulation,
    Step,
    at_random,
    by_default,
    by_heuristic,
)

PLAYERS = (at_random, by_default, by_heuristic, at_random)
# Costly checks stop at this many positions a game, so more variants do not mean a slower suite.
# Older rules get fewer, as they share most of their code with the newest and never change.
STOPS, STOPS_IN_OLDER_RULES = 240, 80


class Watched(Seeded):
    """Keeps the result of every shuffle."""

    def __init__(self, seed):
        super().__init__(seed)
        self.shuffles = []

    def shuffled(self, items, what=""):
        deck = super().shuffled(items, what)
        self.shuffles.append(tuple(deck))
        return deck


@dataclass(frozen=True)
class Position:
    """The state after a step, and the shuffles that the step made. Checks must not change it."""

    step: Step
    state: State
    shuffles: list[tuple]


@dataclass(frozen=True)
class Trial:
    """A move tried on a copy. `refusal` is None if it was played."""

    table: Table
    refusal: Exception | None


class Sample:
    def __init__(self, game, variant, players=PLAYERS):
        self.game = game
        self.variant = variant
        self.players = players
        self.seats = range(variant.seats)
        self.viewers = [*self.seats, None]
        self.options = shapes.load_options(game, dict(variant.options))
        self.words = Simulation(game, variant).words
        self.matches = [self.record(number) for number in range(len(players))]
        self.positions = [position for match in self.matches for position in match]
        self.effects = [effect for at in self.positions for effect in at.step.effects]
        self.moves = [at.step.move for at in self.positions if at.step.move is not None]

    def record(self, number):
        """Plays one match to its end. The same number gives the same match."""
        seed, player = f"{self.variant.name} {number}", self.players[number]
        chance = Watched(seed)
        match = Simulation(self.game, self.variant, seed, chance=chance)
        positions = []
        while True:
            positions.append(Position(match.steps[-1], match.state.copy(), chance.shuffles))
            chance.shuffles = []
            if not match.asks:
                return positions
            assert len(positions) < MOST_MOVES, f"Play {player.__name__} does not end."
            try:
                match.advance(player)
            except Exception as error:
                error.add_note(f"Move {len(positions)} {player.__name__}, with seed {seed!r}.")
                raise

    @cached_property
    def stops_by_kind(self):
        """States in play, as many of a rare kind of decision as of a common one."""
        states = defaultdict(list)
        for at in self.positions:
            if self.game.asks(at.state):
                states[tuple(sorted({ask.kind for ask in self.questions(at.state)}))].append(at)
        newest = self.game.version == registry.find(self.game.key).version
        each = max(
            2, (STOPS if newest else STOPS_IN_OLDER_RULES) // len(self.game.variants) // len(states)
        )
        rng = random.Random(0)
        return {
            kind: [at.state for at in rng.sample(found, min(each, len(found)))]
            for kind, found in states.items()
        }

    @property
    def stops(self):
        return [state for states in self.stops_by_kind.values() for state in states]

    @cached_property
    def twins_by_kind(self):
        """Each stop, with each viewer and a twin that the viewer cannot tell from it."""
        disguise, rng = disguise_of(self.game), random.Random(0)
        return {
            kind: [
                (state, viewer, disguise(state, viewer, rng))
                for state in states
                for viewer in self.viewers
            ]
            for kind, states in self.stops_by_kind.items()
        }

    @property
    def twins(self):
        return [each for twins in self.twins_by_kind.values() for each in twins]

    @property
    def ends(self):
        return [match[-1].state for match in self.matches]

    def questions(self, state):
        return [*self.game.asks(state), *self.game.offers(state)]

    def listings(self, state, seats=None):
        """Each list of moves that one of these seats, or any, is shown, with that seat."""
        seats = seats or self.seats
        for ask in self.questions(state):
            if ask.seat in seats:
                yield ask.seat, self.game.choices(state, ask).moves
        for seat in seats:
            yield seat, self.game.anytime(state, seat)

    def attempt(self, state, seat, move):
        table = Table(state.copy(), Watched(0))
        try:
            self.game.decide(table, seat, move)
        except (Refusal, OfferClosed, OfferRepeated) as refusal:
            return Trial(table, refusal)
        except Exception as error:
            error.add_note(f"Seat {seat} sent {move}.")
            raise
        return Trial(table, None)

    def cards_named(self, value):
        """The card keys anywhere in a view or an effect."""
        without_tags = re.sub(r'"type":"[^"]*"', "", orjson.dumps(value).decode())
        return self.game.cards.keys() & without_tags.split('"')


def leaves(value):
    """The numbers, strings and so on in a JSON value, with its keys but without its tags."""
    if isinstance(value, dict):
        yield from value
        value = [item for name, item in value.items() if name != "type"]
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def package_of(game):
    """The name of the game's folder, under both games/ and tests/games/."""
    modules = (shape.__module__.split(".") for shape in type(game).__mro__)
    return next(module[1] for module in modules if module[0] == "games")


def disguise_of(game):
    """The game's function that makes a twin. `test_leaks` says what it must do."""
    return import_module(f"tests.games.{package_of(game)}.twin").disguise
