"""Commands that run the service: all of it, or one part."""

import json
import shlex
import socket
import time
from collections.abc import Callable
from pathlib import Path

import click

from service.cli.common import configured, connected, data_option, load_keys
from service.local import folder
from service.settings import Settings

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "play.py"
SLOW_START = 20  # seconds

port_option = click.option(
    "--port", metavar="N", help=f"The port to listen on; 0 takes a free one.  [{Settings.port}]"
)
host_option = click.option("--host", help=f"The address to listen on.  [{Settings.host}]")


@click.command()
@port_option
@host_option
@data_option
def up(**flags: str | None) -> None:
    """Run everything on this machine, until Ctrl-C."""
    from service.local import parts
    from service.local.listener import listen
    from service.local.supervisor import Supervisor

    with (
        configured(**flags) as settings,
        folder.only_up(settings.data),
        listen(settings.host, settings.port) as listener,
        connected(settings, queues=True) as hustings,
    ):
        load_keys(hustings)
        _say_if_no_archive(hustings.settings)
        # The workers stop first, so that nobody times out while no move can be sent.
        stages = [
            [parts.workers(hustings.settings, "projector")],
            [parts.web(listener, hustings.settings)],
        ]
        Supervisor(stages).run(_announcer(listener, settings))


@click.command()
@port_option
@host_option
@data_option
def serve(**flags: str | None) -> None:
    """Run the web server only."""
    import structlog

    from service.local import parts
    from service.local.listener import listen, url_of
    from service.local.supervisor import Supervisor

    with (
        configured(**flags) as settings,
        listen(settings.host, settings.port) as listener,
        connected(settings, queues=True) as hustings,
    ):
        load_keys(hustings)
        _say_if_no_archive(hustings.settings)
        structlog.get_logger().info(f"Listening on {url_of(listener)}")
        Supervisor([[parts.web(listener, hustings.settings)]]).run()


@click.command()
@click.option(
    "--only",
    type=click.Choice(["dispatcher", "timeouts", "bots", "quick-bots", "webhooks", "analysis"]),
    help="Run one of them, in this process. The dispatcher brings the last two.",
)
@data_option
def work(only: str | None, data: str | None) -> None:
    """Run the dispatcher, and the workers for timeouts, bots, webhooks and analysis."""
    from service.local import parts
    from service.local.supervisor import Supervisor

    with configured(only, data=data) as settings, connected(settings, queues=True) as hustings:
        if only:
            # A deployment from before webhooks runs a dispatcher, but no worker for them.
            parts.run(only, hustings.settings, with_webhooks=True)
        else:
            Supervisor([[parts.workers(hustings.settings)]]).run()


@click.command()
@data_option
def project(data: str | None) -> None:
    """Run the projector and the subscribers: views, lists, notifications, the ledger, ratings."""
    from service.local import parts

    with configured("projector", data=data) as settings, connected(settings) as hustings:
        parts.run("projector", hustings.settings)


def _say_if_no_archive(settings: Settings) -> None:
    import structlog

    if not settings.archive_url:
        structlog.get_logger().warning(
            "There is no archive, so history will stay in Redis's memory. Set HUSTINGS_ARCHIVE_URL."
        )


def _announcer(listener: socket.socket, settings: Settings) -> Callable[[], bool]:
    """Returns a check that prints the welcome, and returns True, once every part answers."""
    import structlog

    from service.local.listener import health, url_of

    warn_at = time.monotonic() + SLOW_START

    def announce() -> bool:
        nonlocal warn_at
        status, body = health(listener)
        ready = status == 200 and not json.loads(body).get("down")
        if ready:
            structlog.get_logger().info("Started", data=str(settings.data))
            click.echo(_welcome(url_of(listener)))
        elif time.monotonic() > warn_at:
            structlog.get_logger().warning("Not ready yet", health=body)
            warn_at = time.monotonic() + SLOW_START
        return ready

    return announce


def _welcome(url: str) -> str:
    examples = [f"curl {url}/v1/games"]
    if EXAMPLE.is_file():
        path = EXAMPLE.relative_to(Path.cwd()) if EXAMPLE.is_relative_to(Path.cwd()) else EXAMPLE
        examples.append(f"python3 {shlex.quote(str(path))} {url}")
    lines = [
        f"ready on {url}",
        "",
        "Open that address to play. Ctrl-C stops it. In another terminal, try:",
    ]
    return "\n".join([*lines, *(f"  {command}" for command in examples)])
