"""Where a store gets the time. Tests pass in their own, to set it and to force races."""

from events import times


class TimeSource:
    """The real time: this machine's clock in Python, and Redis's own in scripts."""

    def now(self) -> int:
        """Returns this machine's time, in milliseconds since 1970."""
        return times.now()

    def script_time(self) -> int | None:
        """Returns the time that scripts should use, or None to leave it to Redis."""
        return None
