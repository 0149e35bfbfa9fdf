"""What the commands share: settings, a checked store, and errors of one line."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from service.local import StartError, folder
from service.settings import Settings, SettingsError

if TYPE_CHECKING:
    from service.wiring import Hustings

ARCHIVE_FILE = "archive.sqlite3"

data_option = click.option(
    "--data",
    metavar="DIR",
    help="The folder for the signing keys and, without REDIS_URL, for Redis's files.",
)


def _server_url(_context: click.Context, _option: click.Parameter, url: str) -> str:
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("Must start with http:// or https://.")
    return url


server_option = click.option("--server", required=True, metavar="URL", callback=_server_url)


@contextmanager
def configured(part: str | None = None, /, **flags: object) -> Iterator[Settings]:
    """Reads the settings and sets up the log. An error in set-up becomes one line."""
    from events.proof.keyring import KeysUnusable
    from service import logs

    try:
        settings = Settings.from_environment(**flags)
        logs.configure(settings, part)
        yield settings
    except (SettingsError, StartError) as error:
        raise click.ClickException(str(error)) from None
    except KeysUnusable as error:
        raise click.ClickException(
            f"{error} Put back {settings.data / 'keys'} from a copy or from another server, or "
            "correct --data. If the keys are lost for good, run `hustings keys rotate --lost`."
        ) from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            where = f" of {error.filename}" if error.filename else ""
            raise click.ClickException(f"The disk{where} is full. Free some space.") from None
        if error.filename is None:
            raise
        raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from None


@contextmanager
def connected(
    settings: Settings, *, queues: bool = False, restoring: bool = False, upgrading: bool = True
) -> Iterator[Hustings]:
    """Yields the service on REDIS_URL, or else on the data folder's own Redis, once it answers."""
    import structlog

    from events.operations import migration
    from events.store import StoreError, replicas
    from events.store.archive.errors import ArchiveError
    from events.store.archive.start_up import has_archive, open_archive
    from events.store.connections import STORE_ERRORS
    from service.cli import start_checks
    from service.local.own_redis import OwnRedis
    from service.wiring import Hustings

    with ExitStack() as stack:
        if not settings.redis_url:
            url = stack.enter_context(OwnRedis(settings.data).running())
            archive_url = settings.archive_url or f"sqlite:///{settings.data / ARCHIVE_FILE}"
            settings = replace(settings, redis_url=url, archive_url=archive_url)
        try:
            start_checks.check_urls(settings)
            hustings = Hustings(settings)
            hustings.store.check(restoring=restoring)
            warnings = hustings.store.warnings()
            warnings += replicas.start_up_warnings(hustings.store.redis, settings.replicas)
            if upgrading:
                start_checks.check_permissions(hustings.store)
                migration.upgrade(hustings.store)
                hustings.accounts.protect_old_names()
            if upgrading or has_archive(hustings.store):
                warnings += open_archive(hustings.store)
            if queues:
                start_checks.check_queues(settings.queue_url)
            for warning in warnings:
                structlog.get_logger().warning(warning)
            yield hustings
        except ArchiveError as error:
            raise StartError(error.cause) from None
        except StoreError as error:
            raise StartError(str(error)) from None
        except STORE_ERRORS as error:
            raise StartError(f"Redis has failed: {error}") from None


def load_keys(hustings: Hustings) -> None:
    """Makes or reads the signing keys now, so that a bad one stops the start, not a request."""
    folder.prepare(hustings.settings.data)
    hustings.keyring.publish()


@contextmanager
def as_operator(data: str | None) -> Iterator[Hustings]:
    """Yields the service for one act of the operator's. A refusal becomes one line."""
    from events.problem import Problem

    with configured(data=data) as settings, connected(settings) as hustings:
        try:
            yield hustings
        except Problem as problem:
            raise click.ClickException(problem.detail) from None
