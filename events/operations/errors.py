"""What may be logged of an exception from a match in play."""

import traceback
from pathlib import Path

import redis

from events.problem import Problem
from games.protocol import Refusal

_FRAMES = 4


def described(error: BaseException) -> dict[str, str]:
    """Its kind and place. A game's or a bot's message could name a hidden card, so not that."""
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES:]
    places = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in frames]
    told = {"error": type(error).__name__, "where": " > ".join(places)}
    if isinstance(error, Refusal):
        told["rule"] = error.rule
    if isinstance(error, redis.RedisError | Problem):
        told["detail"] = str(error)
    return told
