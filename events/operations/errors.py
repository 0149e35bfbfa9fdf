"""Describes an exception for the log without revealing a live match's secrets."""

import os
import traceback
from pathlib import Path

import redis

from events.problem import Problem
from games.protocol import Refusal

_FRAMES = 4


def described(error: BaseException) -> dict[str, str]:
    """Returns log fields for the error's type and location.

    The message is included only for Redis errors and Problems, since a game's or a bot's could name
    a hidden card.
    """
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES:]
    places = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in frames]
    fields = {"error": type(error).__name__, "where": " > ".join(places)}
    if isinstance(error, Refusal):
        fields["rule"] = error.rule
    if isinstance(error, redis.RedisError | Problem):
        # A pipeline's error starts by quoting the command, with its data.
        fields["detail"] = str(error).rpartition("of pipeline caused error: ")[2]
    if isinstance(error, OSError) and error.errno:
        fields["detail"] = os.strerror(error.errno)
    return fields
