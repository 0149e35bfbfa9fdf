"""Prints the figures in docs/campaign-secrets.md, from seeded matches."""

from statistics import mean

from tests.games.campaign_secrets.given import Match
from tests.games.tabletop import at_random, by_heuristic

MATCHES = 500
TABLES = {
    "4 heuristic": [by_heuristic] * 4,
    "4 random": [at_random] * 4,
    "1 heuristic, 1 random": [by_heuristic, at_random],
    "1 heuristic, 5 random": [by_heuristic, *[at_random] * 5],
}

if __name__ == "__main__":
    for name, players in TABLES.items():
        ends = [Match(len(players), seed).finish(players).state for seed in range(MATCHES)]
        turns = mean(state.turn_number - 1 for state in ends)  # The last turn is never played.
        ties = mean(bool(state.tie_break) for state in ends)
        wins = mean(state.winner == 0 for state in ends)
        print(f"| {name} | {turns:.0f} | {ties:.1%} | {wins:.1%} |")
