"""The data folder, and the locks in it. The system drops a lock when its holder dies."""

import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from service.local import StartError


def prepare(folder: Path) -> None:
    """Creates the folder, private to its owner. Raises StartError if it is not writable."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        why = "It is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(
            f"Cannot write to {folder}: {why}. Choose a data folder with --data or HUSTINGS_DATA."
        ) from None


def try_lock(file: IO[str], kind: int = fcntl.LOCK_EX) -> bool:
    """Takes a lock on the file without waiting. Returns whether it succeeded."""
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_free(path: Path, kind: int = fcntl.LOCK_EX) -> bool:
    """Returns whether this kind of lock could be taken now, without keeping it."""
    with path.open("a") as file:
        return try_lock(file, kind)


@contextmanager
def only_up(folder: Path) -> Iterator[None]:
    """Locks the folder for one `hustings up`. Raises StartError if another has it."""
    prepare(folder)
    with (folder / "up.lock").open("a") as lock:
        if not try_lock(lock):
            raise StartError(
                f"Hustings is already running on {folder}. Stop it, or choose another --data."
            )
        yield
