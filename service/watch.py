"""What a web process checks beside its routes: its signing keys and its disk."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import structlog

from events.operations import disks
from events.proof.keyring import KeysUnusable
from events.store.connections import STORE_ERRORS

if TYPE_CHECKING:
    from service.wiring import Hustings

EVERY_SECONDS = 1.0

log = structlog.get_logger()


def can_sign(hustings: "Hustings") -> bool:
    """Reads the signing keys if that has not been done yet. Returns whether there is one."""
    with suppress(KeysUnusable, *STORE_ERRORS):
        return bool(hustings.keyring.current)
    return False


def folder_faults(hustings: "Hustings") -> Iterator[str]:
    """Yields what is wrong with the data folder, in sentences that may be public."""
    if disks.is_full(hustings.settings.data / "redis"):
        yield disks.DATA_DISK_FULL
    try:
        if fault := hustings.keyring.fault():
            yield f"{fault} This server signs from memory, and cannot start again as it is."
    except KeysUnusable as error:
        yield str(error)


def keep_watching(hustings: "Hustings") -> None:
    """Logs each fault as it begins, and stores the public half of each new key."""
    known: list[str] = []
    while not hustings.stop.wait(EVERY_SECONDS):
        with suppress(KeysUnusable, *STORE_ERRORS):
            faults = list(folder_faults(hustings))
            for fault in faults:
                if fault not in known:
                    log.error(fault, data=str(hustings.settings.data))
            known = faults
            hustings.keyring.publish()
