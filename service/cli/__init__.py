"""The `hustings` command. Each subcommand imports what it needs when it runs, to start fast."""

import click

from service.cli import arena, bot, exporting, matches, offline, players, ratings, running, upkeep


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hustings", message="hustings %(version)s")
def main() -> None:
    """Hustings referees card games over a REST API. Start with `hustings up`."""


for command in (
    *(running.up, running.serve, running.work, running.project, players.player),
    matches.match,
    *(
        offline.verify,
        offline.replay,
        exporting.export,
        ratings.ratings,
        upkeep.rebuild,
        upkeep.archive,
        upkeep.keys,
        upkeep.backup,
        upkeep.restore,
        arena.arena,
        bot.bot,
    ),
):
    main.add_command(command)
