"""Fetches finished matches from a server, in bulk."""

import sys
from pathlib import Path

import click

from service.cli.common import server_option
from service.cli.terminal import printable, progress, say


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@server_option
@click.option("--game")
@click.option("--player", metavar="ID")
@click.option("--opponent", metavar="ID", help="With --player.")
@click.option("--creator", metavar="ID")
@click.option("--tag")
@click.option("--finished-after", metavar="TIME", help="As in 2026-03-01T00:00:00Z.")
@click.option("--finished-before", metavar="TIME")
@click.option("--rated", type=click.Choice(["true", "false"]))
@click.option("--tournament", metavar="ID", help="Also saves its own log, and its walkovers.")
@click.option("--token", envvar="HUSTINGS_TOKEN", show_envvar=True, help="For private matches.")
def export(folder: Path, server: str, token: str | None, **filters: str | None) -> None:
    """Save finished matches as DIR/ID.jsonl, and the ledger. Run again, it fetches what is new.

    If the server contradicts or has dropped what DIR holds, it keeps both and exits with 1.
    """
    from service.mirror import ledger, tournaments
    from service.mirror.logs import Logs
    from service.mirror.server import Server, ServerError, is_safe_id

    api, chosen = Server(server, token), {name: value for name, value in filters.items() if value}
    try:
        # Before the matches, so that no match's log is older than the head that this names.
        paired, conflicts = tournaments.follow(api, folder, chosen.get("tournament"))
        listed = dict(api.finished(chosen))
        folder.mkdir(parents=True, exist_ok=True)
        entered, complaints = ledger.follow(api, folder)
        complaints = [*conflicts, *complaints]
        for complaint in complaints:
            say(complaint, err=True)
        logs, wanted = Logs(api, folder, entered), set(listed)
        if chosen.keys() == {"tournament"}:
            wanted.update(paired)
        # The list can miss a match that ends while it is read, and the ledger cannot.
        if entered and not chosen:
            finished = (
                str(e.get("match", "")) for e in entered.entries() if e.get("status") == "finished"
            )
            wanted.update(filter(is_safe_id, finished))
        matches = sorted(wanted.union(logs.held()))
        try:
            with progress("Fetching", len(matches)) as advance:
                for match in matches:
                    logs.update(match, listed.get(match))
                    advance(1)
        finally:
            # A server that fails later must not silence these.
            for complaint in logs.complaints:
                say(complaint, err=True)
    except ServerError as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    say(f"Fetched {logs.fetched}; {len(logs.held()) - logs.fetched} were already in {folder}.")
    sys.exit(bool(complaints or logs.complaints))
