"""What the commands share: settings, a checked store, and errors of one line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from service.local import StartError, folder
from service.settings import Settings, SettingsError

if TYPE_CHECKING:
    from service.wiring import Hustings

data_option = click.option(
    "--data",
    metavar="DIR",
    help="The folder for the signing keys and, without REDIS_URL, for Redis's files.",
)


@contextmanager
def configured(part: str | None = None, /, **flags: object) -> Iterator[Settings]:
    """Reads the settings and sets up the log. An error in set-up becomes one line."""
    from service import logs

    try:
        settings = Settings.from_environment(**flags)
        logs.configure(settings, part)
        yield settings
    except (SettingsError, StartError) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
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
    from events.store.connections import STORE_ERRORS
    from service.local.own_redis import OwnRedis
    from service.wiring import Hustings

    with ExitStack() as stack:
        if not settings.redis_url:
            url = stack.enter_context(OwnRedis(settings.data).running())
            settings = replace(settings, redis_url=url)
        try:
            hustings = Hustings(settings)
            hustings.store.check(restoring=restoring)
            if upgrading:
                migration.upgrade(hustings.store)
            if queues:
                _check_queues(settings.queue_url)
            of_replicas = replicas.start_up_warnings(hustings.store.redis, settings.replicas)
            for warning in hustings.store.warnings() + of_replicas:
                structlog.get_logger().warning(warning)
            yield hustings
        except StoreError as error:
            raise StartError(str(error)) from None
        except STORE_ERRORS as error:
            raise StartError(f"Redis has failed: {error}") from None


def _check_queues(url: str) -> None:
    from redis import RedisError

    from events.store.connections import address, connect

    try:
        clustered = connect(url).info("cluster")["cluster_enabled"]
    except ValueError:
        raise StartError("HUSTINGS_QUEUE_URL is not a valid Redis URL.") from None
    except RedisError as error:
        raise StartError(f"Cannot use the queues' Redis at {address(url)}: {error}") from None
    if clustered:
        raise StartError("RQ cannot run on a cluster. Set HUSTINGS_QUEUE_URL to a single Redis.")


def load_keys(hustings: Hustings) -> None:
    """Makes or reads the signing keys now, so that a bad one stops the start, not a request."""
    folder.prepare(hustings.settings.data)
    try:
        _ = hustings.keyring
    except ValueError:
        raise StartError(
            f"A signing key in {hustings.settings.data} is damaged. Restore it from a backup."
        ) from None
