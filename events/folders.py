"""Makes a change to a folder durable."""

import os
from pathlib import Path


def sync_folder(folder: Path) -> None:
    """Returns once the folder's list of files is on disk. Syncing a new file does not do that."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
