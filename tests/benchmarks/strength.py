"""`search` in one seat against `heuristic` in the rest: its share of wins, and its CPU time.

python -m tests.benchmarks.strength GAME MATCHES [SEATS...]

Each deal is played once from each seat. It is quicker than the arena, as it writes no log.
"""

import sys
import time
from statistics import fmean, quantiles

from games import registry
from games.game import Variant
from tests.benchmarks.balance import by_thumb
from tests.games.simulation import Simulation, by_search
from workers.bots.scores import interval


def report(game, matches, seats):
    shares, seconds = [], []

    def timed(*decision):
        began = time.process_time()
        move = by_search(*decision)
        seconds.append(time.process_time() - began)
        return move

    for number in range(matches):
        deal, seat = divmod(number, seats)
        players = [timed if each == seat else by_thumb for each in range(seats)]
        match = Simulation(game, Variant("plain", seats), f"strength {deal}", first_seat=0)
        winners = match.finish(players).result.winners
        shares.append(seat in winners if winners else 1 / seats)
    low, high = interval(fmean(shares), matches)
    print(
        f"{game.key}, {seats} seats, {matches} matches: {fmean(shares):.1%} ({low:.1%} to "
        f"{high:.1%}). A decision: {1000 * fmean(seconds):.1f} ms on average, and "
        f"{1000 * quantiles(seconds, n=1000)[-1]:.1f} ms at the 99.9th percentile",
        flush=True,
    )


def main(key, matches, *tables):
    for seats in tables or ["2"]:
        report(registry.find(key), int(matches), int(seats))


if __name__ == "__main__":
    main(*sys.argv[1:])
