"""The command that trains a game's networks."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click

from games import registry


@click.command()
@click.argument("game", type=click.Choice([g.key for g in registry.newest() if g.foresight]))
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--rounds", type=click.IntRange(1), help="[default: as for the shipped weights]")
@click.option("--matches", type=click.IntRange(4), help="In each round.  [default: the same]")
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The file to write.  [default: the game's shipped weights]",
)
def main(game: str, seed: int, jobs: int | None, out: Path | None, **sizes: int | None) -> None:
    """Train the networks with which `search` plays GAME. The same seed gives the same weights."""
    # Sums that are split among threads come out differently. NumPy reads this as it is imported.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    from workers.bots.network import WEIGHTS, Weights
    from workers.bots.training.rounds import LARGE_TABLE_PLAN, PLANS, Plan, train

    file = out or WEIGHTS / f"{game}.npz"
    if not os.access(file.parent, os.W_OK):
        raise click.ClickException(f"Cannot write in {file.parent}. Name another file with --out.")
    plans = [PLANS.get(game, Plan())]
    if registry.find(game).large_table_foresight:
        plans.append(LARGE_TABLE_PLAN)
    given: dict[str, Any] = {name: size for name, size in sizes.items() if size}
    with ProcessPoolExecutor(jobs) as pool:
        each = partial(pool.map, chunksize=10)
        networks = [train(game, plan._replace(**given), seed, each, click.echo) for plan in plans]
    Weights(*networks).save(file)
    click.echo(f"Wrote {file}")


if __name__ == "__main__":
    main()
