"""Loads an author's own bot, for the arena and for live play."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

CustomBot = Callable[[dict[str, Any]], Any]


class BadEntrant(Exception):
    """A custom bot cannot be loaded, or has made a move that the rules refuse."""


def import_from_current_folder() -> None:
    """Adds the current folder to the import path, last, so that it cannot shadow Hustings."""
    sys.path.append(str(Path.cwd()))


def load_custom_bot(name: str) -> CustomBot:
    """Imports the bot named `module:function`. Raises BadEntrant if that fails."""
    module, _, function = name.partition(":")
    if not (module and function):
        raise BadEntrant(f"{name} is not a `module:function`.")
    try:
        bot: CustomBot = getattr(importlib.import_module(module), function)
    except (ImportError, AttributeError, TypeError) as error:
        raise BadEntrant(f"Cannot load {name}: {error}.") from None
    if not callable(bot):
        raise BadEntrant(f"Cannot load {name}: it is not a function.")
    return bot
