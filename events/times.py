"""Times are milliseconds since 1970 inside, and RFC 3339 in UTC outside."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now() -> int:
    return time.time_ns() // 1_000_000


@lru_cache(maxsize=4096)
def stamp(ms: int) -> str:
    """Formats milliseconds since 1970 as RFC 3339."""
    return f"{_whole_second(ms // 1000)}.{ms % 1000:03}Z"


@lru_cache(maxsize=256)
def _whole_second(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat().removesuffix("+00:00")


@lru_cache(maxsize=256)
def millis(text: str) -> int:
    """Parses RFC 3339 into milliseconds since 1970."""
    return since_epoch(datetime.fromisoformat(text))


def since_epoch(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND
