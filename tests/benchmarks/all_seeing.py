"""What luck leaves to skill: `search`, handed every hidden card, against `heuristic`.

It sees hands and the order of decks, but not dice. No such bot exists outside this file.

python -m tests.benchmarks.all_seeing GAME MATCHES BUDGET
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from games import registry
from tests.games.simulation import Simulation, by_heuristic
from workers.bots.scores import interval
from workers.bots.search import Search


def share(key, budget, number):
    def cheat(game, state, ask, chance):
        return Search(budget, steady=False).among(game, lambda: state, ask, chance)

    game, seat = registry.find(key), number % 2
    players = [cheat, by_heuristic][:: -1 if seat else 1]
    winners = Simulation(game, game.variants[0], number // 2).finish(players).result.winners
    return seat in winners if winners else 0.5


if __name__ == "__main__":
    key, matches, budget = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    with ProcessPoolExecutor() as pool:
        won = fmean(pool.map(partial(share, key, budget), range(matches)))
    print(f"{key}: {won:.1%}, within {interval(won, matches)}")
