"""The operator's commands on matches."""

import json

import click

from service.cli.common import as_operator, data_option


@click.group()
def match() -> None:
    """Manage matches."""


@match.command()
@click.argument("match_id", metavar="ID")
@data_option
def cancel(match_id: str, data: str | None) -> None:
    """Cancel a match that waits or is being played. Its log shows that the operator did it."""
    from events.commands.removals import cancel_as_operator

    with as_operator(data) as hustings:
        cancelled = cancel_as_operator(hustings.referee, match_id)
        click.echo(
            json.dumps({"id": cancelled.id, "status": cancelled.status, "seq": cancelled.seq})
        )
