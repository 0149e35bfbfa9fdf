"""Commands on accounts."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from service.cli.common import configured, connected, data_option

if TYPE_CHECKING:
    from service.accounts.players import Accounts


@click.group()
def player() -> None:
    """Manage players."""


@player.command()
@click.argument("name")
@click.option("--arbiter", is_flag=True, help="Let this player rule on disputes.")
@data_option
def add(name: str, arbiter: bool, data: str | None) -> None:
    """Register a player and print the id, name and token as JSON. The token is shown only once."""
    with _accounts(data) as accounts:
        click.echo(json.dumps(accounts.register(name, arbiter=arbiter, by_operator=True)))


@player.command()
@click.argument("name")
@data_option
def token(name: str, data: str | None) -> None:
    """Issue a token to a player who has lost theirs. Their other tokens stay valid."""
    with _accounts(data) as accounts:
        click.echo(json.dumps(accounts.reissue(name)))


@player.command()
@click.argument("name")
@data_option
def disable(name: str, data: str | None) -> None:
    """Revoke all of a player's tokens. Their matches go on, with their turns timing out."""
    with _accounts(data) as accounts:
        click.echo(json.dumps(accounts.disable(name)))


@player.command()
@click.argument("name")
@data_option
def enable(name: str, data: str | None) -> None:
    """Let a disabled player back in, with a new token."""
    with _accounts(data) as accounts:
        click.echo(json.dumps(accounts.reissue(name, enable=True)))


@contextmanager
def _accounts(data: str | None) -> Iterator[Accounts]:
    from events.problem import Problem

    with configured(data=data) as settings, connected(settings) as hustings:
        try:
            yield hustings.accounts
        except Problem as problem:
            raise click.ClickException(problem.detail) from None
