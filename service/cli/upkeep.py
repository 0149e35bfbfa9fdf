"""Commands with which an operator looks after a store."""

import click

from service.cli.common import configured, connected, data_option
from service.cli.terminal import progress, say


@click.command()
@data_option
def rebuild(data: str | None) -> None:
    """Build every projection again from the log. The service may keep running."""
    from projections.rebuild import matches_in, rebuild

    with configured(data=data) as settings, connected(settings) as hustings:
        matches = matches_in(hustings.store)
        with progress("Rebuilding", matches) as advance:
            unreadable = rebuild(hustings.store, advance)
    if unreadable:
        raise click.ClickException(f"Rebuilt all but these matches: {', '.join(unreadable)}.")
    say(f"Rebuilt the projections of {matches} matches.")


@click.group()
def keys() -> None:
    """Manage the keys that sign receipts."""


@keys.command()
@data_option
def rotate(data: str | None) -> None:
    """Sign with a new key from now on, and print its id. Old keys stay, for old receipts."""
    from events.keyring import Keyring

    with configured(data=data) as settings:
        if not (settings.data / "keys").is_dir():
            raise click.ClickException(
                f"{settings.data} holds no keys. Name the folder with --data."
            )
        say(Keyring(settings.data / "keys").rotate().id)
