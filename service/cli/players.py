"""Commands on accounts."""

import json

import click

from service.cli.common import configured, connected, data_option


@click.group()
def player() -> None:
    """Manage players."""


@player.command()
@click.argument("name")
@click.option("--arbiter", is_flag=True, help="Let this player rule on disputes.")
@data_option
def add(name: str, arbiter: bool, data: str | None) -> None:
    """Register a player and print the id, name and token as JSON. The token is shown only once."""
    from events.problem import Problem

    with configured(data=data) as settings, connected(settings) as hustings:
        try:
            click.echo(json.dumps(hustings.accounts.register(name, arbiter=arbiter)))
        except Problem as problem:
            raise click.ClickException(problem.detail) from None
