"""Running on one machine: a Redis of our own, the web server, and a supervisor over the parts."""

import sys


class StartError(Exception):
    """Something cannot start. The message is one line that tells the operator what to do."""


def python_module(name: str, *arguments: object) -> list[str]:
    """Returns the command that runs a module. -P keeps the current folder from shadowing it."""
    return [sys.executable, "-P", "-m", name, *map(str, arguments)]
