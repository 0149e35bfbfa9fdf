"""Plays matches on the real rules, and keeps their positions for the networks to be fitted to."""

import random
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from games import registry
from games.game import AnyGame, Variant
from games.protocol import Ask, Move, Seat, Table
from games.shapes import load_options
from workers.bots.chance import BotChance
from workers.bots.evaluator import NetworkEvaluator, Rated, Rating, preference
from workers.bots.network import Networks
from workers.bots.training.positions import Positions

OLDER_RULES = 0.1
# The chance that a seat makes its first move at random, so that every opening is learnt.
RANDOM_OPENINGS = 0.5
# The referee's network is shown about one position for this many moves of each seat.
REFEREE_EVERY = 3


@dataclass(frozen=True)
class Round:
    """How one round's matches are played."""

    game: str
    seed: str
    networks: Networks
    # The share of matches that are not of the game's first variant.
    other_variants: float
    # The share of seats that the heuristic plays, so that the networks meet another style of play.
    heuristic_seats: float
    # The chance of a move picked at random, and the noise that is added to the others' worth.
    slips: float
    noise: float
    # Until the networks have been fitted once, the heuristic plays every seat.
    imitating: bool = False
    # Whether the networks are those for large tables.
    large: bool = False


class Played(NamedTuple):
    """One match's positions, for each network."""

    player: Positions
    referee: Positions
    # The network's share of the win, in a match of two against the heuristic.
    against_heuristic: float | None
    turns: int


@dataclass
class _Seat:
    learns: bool
    rows: list[list[float]] = field(default_factory=list)
    # How much worse than the best move each row's move was thought to be.
    regrets: list[tuple[float, float]] = field(default_factory=list)


def play_match(round_: Round, number: int) -> Played:
    """Plays one match, which depends only on the round and its number."""
    return _SelfPlay(round_, f"training {round_.seed} {number}").play()


def tables_of(game: AnyGame) -> list[Variant]:
    """Returns the game's variants, and a plain one for each seat count that has none."""
    plain = {variant.seats for variant in game.variants if not variant.options}
    return [*game.variants, *(Variant(f"{n}-seats", n) for n in game.seat_counts if n not in plain)]


class _SelfPlay:
    def __init__(self, round_: Round, seed: str) -> None:
        self._round, self._random = round_, random.Random(seed)
        self._chance = BotChance(f"{seed} dice")
        *older, newest = registry.versions(round_.game)
        old = older and self._random.random() < OLDER_RULES
        version = self._random.choice(older) if old else newest
        self._game = game = registry.find(round_.game, version)
        self._evaluator = NetworkEvaluator(game, round_.networks, round_.large)
        variant, *others = tables_of(game)
        if self._random.random() < round_.other_variants:
            # A larger table takes longer, and gives more positions.
            [variant] = self._random.choices(others, [1 / each.seats for each in others])
        self._seats = [
            _Seat(round_.imitating or self._random.random() >= round_.heuristic_seats)
            for _ in range(variant.seats)
        ]
        self._state: Any = game.new_state(variant.seats, load_options(game, dict(variant.options)))

    def play(self) -> Played:
        game, state, seats = self._game, self._state, self._seats
        game.setup(Table(state, self._chance), 0)
        seen: list[dict[Seat, list[float]]] = []
        while asks := game.asks(state):
            if self._random.random() * REFEREE_EVERY * len(seats) < 1:
                playing = [seat for seat in range(len(seats)) if not state.is_out(seat)]
                seen.append({s: self._evaluator.foresight.features(state, s) for s in playing})
            game.decide(Table(state, self._chance), asks[0].seat, self._move(asks[0]))
        endings = [self._evaluator.ending(state, seat) or Rating(0) for seat in range(len(seats))]
        chains = [
            Positions.chain(seat.rows, ending, seat.regrets)
            for seat, ending in zip(seats, endings, strict=True)
        ]
        learners = [end.chance for seat, end in zip(seats, endings, strict=True) if seat.learns]
        duel = learners[0] if len(seats) == 2 and len(learners) == 1 else None
        wins = np.array([ending.chance for ending in endings])
        referee = Positions.of_table(seen, wins / (wins.sum() or 1))
        return Played(Positions.joined(chains), referee, duel, game.turn(state))

    def _move(self, ask: Ask) -> Move:
        round_, state, seat = self._round, self._state, self._seats[ask.seat]
        if not seat.learns:
            return self._game.heuristic(state, ask, self._chance)
        moves = self._evaluator.candidates(state, ask)
        if round_.large and ask.reaction and len(moves) == 1:
            # Every seat is asked, so these forced answers would crowd out the real decisions.
            return moves[0]
        slips = self._random.random() < (round_.slips if seat.rows else RANDOM_OPENINGS)
        if round_.imitating and moves and slips:
            moves = [self._random.choice(moves)]
        elif round_.imitating or not moves:
            moves = [self._game.heuristic(state, ask, self._chance)]
        if not (rated := self._evaluator.rate(state, ask.seat, moves, self._chance)):
            return moves[0]
        best = max(rated, key=preference)
        chosen = self._random.choice(rated) if slips else max(rated, key=self._noisy_worth)
        if best.rating.chance == 1:
            return best.move
        if chosen.features:
            seat.rows.append(self._random.choice(chosen.features))
            (chance, margin), (best_chance, best_margin) = chosen.rating, best.rating
            seat.regrets.append((best_chance - chance, best_margin - margin))
        return chosen.move

    def _noisy_worth(self, rated: Rated) -> float:
        return rated.rating.worth + self._random.gauss(0, self._round.noise)
