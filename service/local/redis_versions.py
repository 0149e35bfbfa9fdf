"""Which Redis programs can read a folder's files. An older one cannot read a newer one's."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

# Names the last program that was started on the folder.
WRITTEN_BY = "written-by"


class Version(NamedTuple):
    family: str
    number: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.family} {self.number[0]}.{self.number[1]}"

    def can_read(self, writer: "Version") -> bool:
        ours, theirs = self.format(), writer.format()
        if ours.family == theirs.family:
            return ours.number >= theirs.number
        return ours.family == "Valkey" and theirs.number <= _FORKED.number

    def format(self) -> "Version":
        """Valkey kept the files of the Redis that it came from, until version 9."""
        return _FORKED if self.family == "Valkey" and self.number < (9, 0) else self


OLDEST = Version("Redis", (7, 0))
_FORKED = Version("Redis", (7, 2))


def of_program(program: Path) -> Version | None:
    """Returns None if it does not run."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    return _found(rb"(Valkey|).*?v=(\d+)\.(\d+)", said)


def of_folder(folder: Path) -> list[Version]:
    """Returns the programs known to have written the folder's files."""
    found = []
    for snapshot in folder.glob("appendonlydir/*.base.rdb"):
        with snapshot.open("rb") as file:
            found.append(_found(rb"(?s)(valkey|redis)-ver.(\d+)\.(\d+)", file.read(100)))
    # A later program adds to the files without writing a new snapshot.
    if (folder / WRITTEN_BY).exists():
        found.append(_found(rb"(\w+) (\d+)\.(\d+)", (folder / WRITTEN_BY).read_bytes()))
    return [version for version in found if version]


def record(folder: Path, version: Version) -> None:
    """Notes that this program is about to write the folder's files."""
    marker = folder / WRITTEN_BY
    if not marker.exists() or marker.read_text() != f"{version}\n":
        marker.write_text(f"{version}\n")


def _found(pattern: bytes, text: bytes) -> Version | None:
    if not (found := re.search(pattern, text)):
        return None
    family = "Valkey" if found[1].lower() == b"valkey" else "Redis"
    return Version(family, (int(found[2]), int(found[3])))
