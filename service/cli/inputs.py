"""Reads the files that the offline commands are given."""

import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple, NoReturn, TypeVar

from events.verify.parsing import LARGEST_FILE, Unreadable
from service.cli.terminal import say

T = TypeVar("T")
UNSOUND, UNREADABLE = 1, 2


class Input(NamedTuple):
    """A file that can be read more than once."""

    name: str
    content: Callable[[], bytes]

    def read(self, reader: Callable[[IO[bytes]], T]) -> T:
        """Raises Unreadable."""
        try:
            return reader(BytesIO(self.content()))
        except OSError as error:
            raise Unreadable(f"{error.strerror}.") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise Unreadable("The zip file is damaged, or has a password.") from None

    def read_or_exit(self, reader: Callable[[IO[bytes]], T]) -> T:
        try:
            return self.read(reader)
        except Unreadable as error:
            exit_unreadable(self.name, error)


def named(name: str) -> Input:
    """Returns the file of this name, or for `-` standard input."""
    if name == "-":
        return Input(name, cache(lambda: sys.stdin.buffer.read(LARGEST_FILE + 1)))
    # A pipe can be read only once.
    read = partial(_start_of, Path(name))
    return Input(name, read if Path(name).is_file() else cache(read))


def members(name: str) -> Iterator[Input]:
    """Yields the files in a zip file."""
    try:
        with zipfile.ZipFile(name) as bundle:
            names = bundle.namelist()
    except (OSError, zipfile.BadZipFile):
        exit_unreadable(name, Unreadable("The zip file is damaged."))
    # macOS adds a hidden twin of each file.
    for member in (each for each in names if not Path(each).name.startswith(".")):
        yield Input(f"{name}/{member}", partial(_member, name, member))


def exit_unreadable(name: str, error: Exception) -> NoReturn:
    say(f"{name}: cannot be read. {error}", err=True)
    sys.exit(UNREADABLE)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_FILE + 1)


def _member(name: str, member: str) -> bytes:
    with zipfile.ZipFile(name) as bundle, bundle.open(member) as file:
        return file.read(LARGEST_FILE + 1)
