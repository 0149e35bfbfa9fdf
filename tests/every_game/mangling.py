"""Moves that pass the schema and are otherwise as wrong as a careless client can make them."""

import dataclasses
import random
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from marshmallow import ValidationError

from games import shapes
from tests.every_game.sample import leaves

# No game knows this string, so it can only reach a reply or an effect by being echoed.
UNKNOWN = "zq-unheard-of"
NUMBERS = (*range(-2, 10), 99, 10**6, shapes.LARGEST_INTEGER, -shapes.LARGEST_INTEGER)

# For each position and seat.
TRIES = 20

hints_of = cache(get_type_hints)


@lru_cache(maxsize=1)
def mangled(sample):
    """Returns the moves to try for each stop and seat, in that order. Two checks share them."""
    mangler = Mangler(sample)
    return [
        (state, seat, list(mangler.moves(state, seat, TRIES)))
        for state in sample.stops
        for seat in sample.seats
    ]


class Mangler:
    def __init__(self, sample):
        self.sample = sample
        self.game = sample.game
        self.rng = random.Random(0)
        self.cards = sorted(self.game.cards)
        values = leaves(shapes.plain(sample.moves))
        self.strings = sorted({value for value in values if isinstance(value, str)})

    def moves(self, state, seat, count):
        """Up to `count` moves that the referee would pass on to the game from this seat."""
        asked = any(ask.seat == seat for ask in self.game.asks(state))
        listed = [move for _, moves in self.sample.listings(state, [seat]) for move in moves]
        for _ in range(count):
            move = self._candidate(listed)
            if asked or move.anytime:
                try:
                    yield shapes.load_move(self.game, shapes.plain(move))
                except ValidationError:
                    continue

    def _candidate(self, listed):
        """Mostly near misses, since only they get past a game's first checks."""
        luck = self.rng.random()
        if luck < 0.2:
            return self.wild(self.rng.choice(self.game.move_types))
        if luck < 0.4 or not listed:
            return self.rng.choice(self.sample.moves)
        move = self.rng.choice(listed)
        return self.bent(move, type(move))

    def bent(self, value, hint):
        """The value with one part of it changed."""
        if dataclasses.is_dataclass(value):
            names = [field.name for field in dataclasses.fields(value) if field.name != "type"]
            if not names:
                return value
            name = self.rng.choice(names)
            changed = self.bent(getattr(value, name), hints_of(type(value))[name])
            return dataclasses.replace(value, **{name: changed})
        if get_origin(hint) in (tuple, list) and value:
            return self._bent_items(list(value), get_args(hint)[0])
        if type(value) is int and self.rng.random() < 0.3:
            return value + self.rng.choice((-1, 1))
        return self.wild(hint)

    def _bent_items(self, items, hint):
        at = self.rng.randrange(len(items))
        before, item, after = items[:at], items[at], items[at + 1 :]
        middles = ([], [item] * 2, [item] * 9, [self.bent(item, hint)], [item, self.wild(hint)])
        return (*before, *self.rng.choice(middles), *after)

    def wild(self, hint):
        """Any value of a type."""
        origin, parts, choice = get_origin(hint), get_args(hint), self.rng.choice
        if dataclasses.is_dataclass(hint):
            hints = hints_of(hint)
            return hint(**{f.name: self.wild(hints[f.name]) for f in dataclasses.fields(hint)})
        if origin is Literal:
            return choice(parts)
        if origin in (Union, UnionType):
            return self.wild(choice(parts))
        if origin is tuple and parts[-1] is not ...:
            return tuple(self.wild(part) for part in parts)
        if origin in (tuple, list):
            return tuple(self.wild(parts[0]) for _ in range(self.rng.randrange(4)))
        if origin is dict:
            return {str(self.wild(parts[0])): self.wild(parts[1]) for _ in range(choice((0, 1, 3)))}
        if hint is str:
            return choice(choice(([UNKNOWN, UNKNOWN, ""], self.cards, self.strings or [""])))
        return choice({int: NUMBERS, bool: (False, True), NoneType: (None,)}[hint])
