"""Writes a mirror's files so that neither a crash nor a conflict loses one."""

import hashlib
import os
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with (partial := path.with_name(f".{path.name}.part")).open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def keep_conflict(mirror: Path, stream_id: str, content: bytes, suffix: str = "jsonl") -> Path:
    """Saves a log in `conflicts/`, under a name that no other content has. Returns its path."""
    name = f"{stream_id}.{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
    replace_file(path := mirror / "conflicts" / name, content)
    return path
