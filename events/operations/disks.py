"""Recognises a full disk."""

import shutil
from pathlib import Path

# Under this, the next few seconds of play could fill it.
_LEAST_FREE_BYTES = 16 << 20

DATA_DISK_FULL = "The disk of the data folder is full, or nearly. Free some space."
REDIS_DISK_FAILS = "Redis cannot write to its disk, which may be full."


def is_full(folder: Path) -> bool:
    """Whether the folder's disk is full or nearly. A folder that is not there has no disk."""
    try:
        return shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    except FileNotFoundError:
        return False


def cause_of(error: Exception, data: Path) -> str | None:
    """Returns a sentence if a disk explains a Redis error.

    A Redis that syncs every write exits when one fails, so only its own disk can tell why.
    """
    if is_full(data / "redis"):
        return DATA_DISK_FULL
    return REDIS_DISK_FAILS if "MISCONF" in str(error) else None
