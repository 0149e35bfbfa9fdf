"""After how many matches each the ratings' rank correlation with true strength passes 0.9.

python -m tests.benchmarks.ratings [SEEDS]
"""

import sys
from statistics import median

from tests.ratings.simulation import TABLES, matches_needed

if __name__ == "__main__":
    seeds = range(int(*sys.argv[1:] or [9]))
    for spread in (200, 100):
        for name, teams in TABLES.items():
            needed = [matches_needed(teams, seed, spread) for seed in seeds]
            print(f"spread {spread}, {name}: {median(needed):g} ({min(needed)} to {max(needed)})")
