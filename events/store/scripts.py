"""Lua scripts, which Redis runs atomically."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files

Args = Sequence[str | bytes | int]
# One call's keys and arguments.
Call = tuple[Sequence[str], Args]


class Script:
    """A package's Lua file, with the helpers of `prelude.lua` put in after its `#!lua` line."""

    def __init__(self, package: str, name: str) -> None:
        self.name = name
        shebang, _, body = _read(package, name).partition("\n")
        self.source = "\n".join([shebang, _read("events.store", "prelude.lua"), body])
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


def _read(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")
