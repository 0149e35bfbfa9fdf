"""The `arena` command, which plays bots against each other."""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from service.cli.terminal import printable, progress, say
from service.settings import Settings


@click.command()
@click.argument("game")
@click.argument("levels", nargs=-1, required=True, metavar="LEVEL LEVEL...")
@click.option("--matches", type=click.IntRange(1), default=100, show_default=True)
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="A game's option.")
@click.option("--seed", default="0", show_default=True, help="Any text.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=Settings.search_budget,
    envvar="HUSTINGS_SEARCH_BUDGET",
    show_default=True,
    help="Moves that `search` simulates for each decision.",
)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
@click.option(
    "--save",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the matches, for `hustings replay`.",
)
@click.option("--json", "as_json", is_flag=True)
def arena(
    matches: int, options: tuple[str, ...], jobs: int | None, as_json: bool, **rest: Any
) -> None:
    """Play bots against each other, one for each seat, with no server.

    A LEVEL is random, heuristic, search, or module:function for a bot of your own.
    """
    from marshmallow import ValidationError

    from events.problem import misshapen
    from games.protocol import BadSetup
    from games.registry import UnknownGame
    from workers.bots.arena import Arena
    from workers.bots.custom import BadEntrant, import_from_current_folder
    from workers.bots.scores import scores

    import_from_current_folder()
    run, outcomes = Arena(options=dict(map(parse_option, options)), **rest), []
    try:
        run.check()
        if run.save:
            run.save.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor(
            min(matches, jobs or os.cpu_count() or 1), initializer=_redirect_stdout
        ) as pool:
            played = pool.map(run.play, range(matches), chunksize=1 + matches // 500)
            with progress("Playing", matches) as advance:
                for outcome in played:
                    outcomes.append(outcome)
                    advance(1)
    except ValidationError as error:
        raise click.ClickException(printable(misshapen(error).detail)) from None
    except (BadSetup, UnknownGame, BadEntrant, OSError) as error:
        raise click.ClickException(printable(str(error))) from None
    found = {"game": run.game, "seed": run.seed, **scores(run.levels, outcomes)}
    click.echo(json.dumps(found)) if as_json else _print_scores(found)


def _redirect_stdout() -> None:
    """Sends whatever a custom bot prints to standard error, to keep it out of the results."""
    sys.stdout = sys.stderr


def parse_option(text: str) -> tuple[str, Any]:
    """Reads NAME=VALUE. A value is JSON if it can be, and true if there is none."""
    name, _, value = text.partition("=")
    try:
        return name, json.loads(value.lower() or "true")
    except ValueError:
        return name, value


def _print_scores(found: dict[str, Any]) -> None:
    width = max(map(len, found["levels"]))
    say(f"{found['game']}: {found['matches']} matches, {found['draws']} drawn")
    rows = zip(*(found[part] for part in ("levels", "wins", "shares", "intervals")), strict=True)
    for level, wins, share, (low, high) in rows:
        say(f"  {level:<{width}}  {wins:>5} wins  {share:6.1%}  (95%: {low:.1%} to {high:.1%})")
    say(f"Wins by seat, the starter first: {', '.join(map(str, found['wins_by_seat']))}")
    say("Moves in a match: {mean} on average, from {fewest} to {most}".format(**found["moves"]))
