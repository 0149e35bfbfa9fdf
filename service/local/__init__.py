"""Running on one machine: a Redis of our own, the web server, and a supervisor over the parts."""

import resource
import sys
from contextlib import suppress


class StartError(Exception):
    """Something cannot start. The message is one line that tells the operator what to do."""


def python_module(name: str, *arguments: object) -> list[str]:
    """Returns the command that runs a module. -P keeps the current folder from shadowing it."""
    return [sys.executable, "-P", "-m", name, *map(str, arguments)]


def allow_open_files(wanted: int) -> None:
    """Raises this process's limit on open files, as far as the system lets it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):  # macOS may refuse less than its hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
