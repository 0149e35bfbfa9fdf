"""Computes ratings from an exported ledger, with no server and no Redis."""

import json
import sys
from pathlib import Path

import click

from service.cli.terminal import say


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--keys", metavar="FILE", help="The reply of /v1/keys, from a server that you trust.")
def ratings(folder: Path, keys: str | None) -> None:
    """Compute every rating from the ledger that `hustings export` keeps, and print them as JSON.

    Exits with 1 if the entries are not those that the checkpoint signs, and with 2 if they cannot
    be read.
    """
    from events.match.state import UNREADABLE
    from events.verify.ledger import check_copy
    from events.verify.parsing import Unreadable, read_keys
    from events.verify.receipts import public_keys
    from events.verify.redecide import Unsound
    from projections.ratings.fold import ratings_in
    from service.cli import inputs
    from service.mirror.ledger_folder import LedgerFolder, ledger_folders

    own = [LedgerFolder(folder)] if (folder / "checkpoint").exists() else []
    if not (held := own or ledger_folders(folder)):
        raise click.BadParameter(
            "It holds no ledger. `hustings export DIR --server URL` fetches one.", param_hint="DIR"
        )
    ledger, *conflicts = held
    trusted = inputs.named(keys).read_or_exit(read_keys) if keys else None
    try:
        note, lines, kept = ledger.contents()
        copy, _ = check_copy(note, lines, public_keys(kept if trusted is None else trusted))
    except Unreadable as error:
        inputs.exit_unreadable(str(ledger.path), error)
    except Unsound as error:
        say(f"{ledger.path}: NOT SOUND. {error}", err=True)
        sys.exit(inputs.UNSOUND)
    try:
        found = ratings_in(copy.entries())
    except UNREADABLE:
        inputs.exit_unreadable(str(ledger.path), Unreadable("A rated entry is malformed."))
    for other in conflicts:
        say(f"The server has since given another ledger. For that, name {other.path}.", err=True)
    click.echo(json.dumps(dict(sorted(found.items())), indent=2))
