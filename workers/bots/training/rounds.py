"""The course of a training: rounds of self-play, each followed by a fit to the latest positions."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games import registry
from games.protocol import Table
from games.shapes import load_options
from workers.bots.chance import BotChance
from workers.bots.evaluator import foresight_of
from workers.bots.network import Network, Networks
from workers.bots.training.fitting import Learner, chance_and_margin, softmax_of_seats, untrained
from workers.bots.training.positions import Positions
from workers.bots.training.self_play import Played, Round, play_match

# Like `map`, in this process or in several.
Mapper = Callable[[Callable[[int], Played], range], Iterable[Played]]


class Plan(NamedTuple):
    """How long a game is trained for, and how. `Learner.fit` and `Round` explain the terms."""

    rounds: int = 20
    matches: int = 300
    caution: float = 100_000
    other_variants: float = 0.25
    heuristic_seats: float = 0.25
    slips: float = 0.03
    noise: float = 0.01
    large: bool = False


PLANS = {
    "campaign-secrets": Plan(rounds=10, matches=450, other_variants=0.15, slips=0.02),
    "election-night": Plan(rounds=16, matches=160, slips=0.02, noise=0.015),
    "cubicles": Plan(rounds=18, matches=200, caution=15_000, other_variants=0.08, noise=0.03),
}
# For the games that have a `large_table_foresight`.
LARGE_TABLE_PLAN = Plan(
    rounds=10, matches=600, other_variants=1, heuristic_seats=0.6, slips=0.02, large=True
)


def train(key: str, plan: Plan, seed: int, each: Mapper, report: Callable[[str], None]) -> Networks:
    """Returns a game's networks. They depend on the plan and the seed, and not on `each`."""
    random = np.random.default_rng(seed)
    network = untrained(_feature_count(key, plan.large), random)
    for_player: list[Positions] = []
    for_referee: list[Positions] = []
    for number in range(plan.rounds):
        done, first = number / max(1, plan.rounds - 1), number == 0
        round_ = Round(
            key,
            f"{seed} {number}",
            Networks(network, network),
            plan.other_variants,
            plan.heuristic_seats,
            slips=0.15 if first else plan.slips * (2 - 1.5 * done),
            noise=plan.noise * (1.5 - done),
            imitating=first,
            large=plan.large,
        )
        played = list(each(partial(play_match, round_), range(plan.matches * (1 + first))))
        for_player.append(Positions.joined([match.player for match in played]))
        for_referee.append(Positions.joined([match.referee for match in played]))
        if first:
            sample = for_player[0].features
            player = Learner(network, chance_and_margin, sample, random)
        # The earliest rounds are forgotten, as their play was the weakest.
        recent = Positions.joined(for_player[(number + 1) // 3 :])
        passes = 12 if first or done == 1 else max(3, min(12, 600_000 // len(recent.first)))
        player.fit(recent, passes, 0.003 * 0.2**done, 0.8 - 0.2 * done, plan.caution)
        network = player.network()
        report(f"Round {number + 1} of {plan.rounds}: {_summary(played)}")
    referee = Learner(_as_referee(player.average), softmax_of_seats, sample, random)
    everything = Positions.joined(for_referee)
    for rate in (0.001, 0.0003):
        referee.fit(everything, passes=10, rate=rate, trace=0.6, caution=plan.caution)
    return Networks(network, referee.network())


def _feature_count(key: str, large: bool) -> int:
    game = registry.find(key)
    table = Table(game.new_state(game.seat_counts[0], load_options(game, {})), BotChance(0))
    game.setup(table, 0)
    return len(foresight_of(game, large).features(table.state, 0))


def _as_referee(player: Network) -> Network:
    """Returns a start for the referee: two seats' log-odds, halved, differ by about one of them."""
    return player._replace(
        output=player.output[:, :1] / 2, linear=player.linear[:, :1] / 2, bias=player.bias[:1] / 2
    )


def _summary(played: list[Played]) -> str:
    duels = [match.against_heuristic for match in played if match.against_heuristic is not None]
    summary = f"{len(played)} matches of {fmean(match.turns for match in played):.0f} turns"
    return (
        f"{summary}, and {fmean(duels):.0%} of {len(duels)} against heuristic" if duels else summary
    )
