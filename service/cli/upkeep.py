"""Commands with which an operator looks after a store."""

from functools import partial
from pathlib import Path

import click

from service.cli.common import configured, connected, data_option
from service.cli.terminal import progress, say
from service.local import folder
from service.settings import Settings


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
        raise click.ClickException(f"Rebuilt all but these: {', '.join(unreadable)}.")
    say(f"Rebuilt the projections of {matches} matches.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: str | None) -> None:
    """Save every match and player, and the signing keys. The service may keep running."""
    from events.operations.backup import back_up
    from projections.rebuild import matches_in

    with configured(data=data) as settings:
        _require_keys(settings)
        with (
            # A backup comes before an upgrade, so it leaves the store as it is.
            connected(settings, upgrading=False) as hustings,
            progress("Saving", matches_in(hustings.store)) as advance,
        ):
            matches = back_up(hustings.store, hustings.keyring, file, advance)
    say(f"Saved {matches} matches to {file}. It holds secret keys and hidden cards: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: str | None) -> None:
    """Fill an empty store from a backup. Start the service afterwards."""
    from events.operations.restore import examine, restore
    from projections.rebuild import file_archived

    with configured(data=data) as settings, connected(settings, restoring=True) as hustings:
        matches = examine(file)
        folder.prepare(settings.data)
        with progress("Restoring", matches) as advance:
            unfinished = restore(
                hustings.store,
                settings.data / "keys",
                file,
                advance,
                settings.waiting_seconds,
                partial(file_archived, hustings.store, lambda _: None),
                hustings.rater.rebuild,
            )
    say(f"Restored {matches} matches. The {unfinished} that were unfinished now count as practice.")


@click.command()
@click.option(
    "--repair",
    metavar="BACKUP",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Replace damaged rows with their copies in this backup, and move nothing.",
)
@data_option
def archive(repair: Path | None, data: str | None) -> None:
    """Move every match that is over to the archive now. The service may keep running."""
    from events.operations import archive_records

    with configured(data=data) as settings, connected(settings) as hustings:
        if not hustings.store.archive_url:
            raise click.ClickException("There is no archive. Set HUSTINGS_ARCHIVE_URL.")
        if repair:
            repaired = archive_records.repair(hustings.referee.log, repair)
            say(f"Repaired {len(repaired)} rows. Run `hustings rebuild` to check the rest.")
            return
        with progress("Archiving", hustings.archiver.waiting()) as advance:
            moved, failed = hustings.archiver.archive_all(advance)
    say(f"Archived {moved} matches.")
    if failed:
        raise click.ClickException(
            "These stay in Redis, as their log cannot be read or does not extend the archive's "
            f"copy: {', '.join(failed)}."
        )


def _require_keys(settings: Settings) -> None:
    if not (settings.data / "keys").is_dir():
        raise click.ClickException(f"{settings.data} holds no keys. Name the folder with --data.")


@click.group()
def keys() -> None:
    """Manage the keys that sign receipts."""


@keys.command()
@click.option("--lost", is_flag=True, help="The old keys are gone: make one in an empty folder.")
@data_option
def rotate(lost: bool, data: str | None) -> None:
    """Sign with a new key from now on, and print its id. Old keys stay, for old receipts."""
    from events.proof.keyring import Keyring

    with configured(data=data) as settings:
        keys = settings.data / "keys"
        if lost and not any(keys.glob("*.key")):
            folder.prepare(settings.data)
            say(Keyring(keys).current.id)
        else:
            _require_keys(settings)
            say(Keyring(keys, create=False).rotate().id)
