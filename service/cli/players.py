"""Commands on accounts."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from service.cli.common import as_operator, data_option

if TYPE_CHECKING:
    from service.wiring import Hustings


@click.group()
def player() -> None:
    """Manage players."""


@player.command()
@click.argument("name")
@click.option("--arbiter", is_flag=True, help="Let this player rule on disputes.")
@data_option
def add(name: str, arbiter: bool, data: str | None) -> None:
    """Register a player and print the id, name and token as JSON. The token is shown only once."""
    with as_operator(data) as hustings:
        click.echo(json.dumps(hustings.accounts.register(name, arbiter=arbiter, by_operator=True)))


@player.command()
@click.argument("name")
@data_option
def token(name: str, data: str | None) -> None:
    """Issue a token to a player who has lost theirs. Their other tokens stay valid."""
    with as_operator(data) as hustings:
        issued = hustings.accounts.reissue(name)
        click.echo(json.dumps(issued))
        hustings.notifications.about_account(issued["id"], "The operator has issued you a token.")


@player.command("set")
@click.argument("name")
@click.option("--name", "new_name", metavar="NEW", help="Rename the player.")
@click.option("--arbiter/--no-arbiter", default=None, help="Make or unmake an arbiter.")
@click.option("--clear-password", is_flag=True, help="Remove their password.")
@data_option
def set_(
    name: str, new_name: str | None, arbiter: bool | None, clear_password: bool, data: str | None
) -> None:
    """Change a player's name, password, or whether they are an arbiter. Their tokens stay valid."""
    if new_name is None and arbiter is None and not clear_password:
        raise click.UsageError("Give --name, --arbiter, --no-arbiter or --clear-password.")
    with as_operator(data) as hustings:
        accounts, tell = hustings.accounts, hustings.notifications.about_account
        found = accounts.find(name)["id"]
        if new_name is not None:
            accounts.rename(found, new_name, by_operator=True)
            tell(found, "The operator has changed your name.")
        if arbiter is not None and arbiter != accounts.is_arbiter(found):
            accounts.change(found, arbiter=arbiter)
            tell(found, f"You are {'now' if arbiter else 'no longer'} an arbiter.")
        if clear_password:
            hustings.passwords.clear(found)
        click.echo(json.dumps(accounts.find(found) | {"arbiter": accounts.is_arbiter(found)}))


@player.command()
@click.argument("name")
@click.option("--erase-words", is_flag=True, help="Also erase their talk and words in disputes.")
@data_option
def disable(name: str, erase_words: bool, data: str | None) -> None:
    """Revoke all of a player's tokens, and take them out of every match."""
    with as_operator(data) as hustings:
        found, clean_ups = hustings.accounts.find(name)["id"], hustings.clean_ups
        tasks = [clean_ups.withdraw(found)]
        disabled = hustings.accounts.disable(found)
        hustings.notifications.about_account(found, "The operator has disabled your account.")
        if erase_words:
            tasks.append(clean_ups.erase_words(found))
        _finish(hustings, *tasks)
        click.echo(json.dumps(disabled))


@player.command()
@click.argument("name")
@data_option
def enable(name: str, data: str | None) -> None:
    """Let a disabled player back in, with a new token."""
    with as_operator(data) as hustings:
        enabled = hustings.accounts.reissue(name, enable=True)
        click.echo(json.dumps(enabled))
        hustings.notifications.about_account(
            enabled["id"], "The operator has enabled your account."
        )


@player.command()
@click.argument("name")
@data_option
def delete(name: str, data: str | None) -> None:
    """Delete an account for good, with its name, talk and words in disputes. The logs stay."""
    from events.match.removals import DELETED_BY_OPERATOR

    with as_operator(data) as hustings:
        # A restore can bring back words of an account that is already deleted.
        again = hustings.accounts.account(name).status == "deleted"
        found = name if again else hustings.accounts.find(name)["id"]
        _finish(hustings, hustings.clean_ups.delete(found, DELETED_BY_OPERATOR))
        click.echo(json.dumps({"id": found, "deleted": True}))


def _finish(hustings: Hustings, *tasks: str) -> None:
    from workers.clean_up_queue import NotYet

    try:
        for task in tasks:
            hustings.clean_ups.finish(task)
    except NotYet as cause:
        click.echo(f"{cause} The service's workers will do the rest.", err=True)
