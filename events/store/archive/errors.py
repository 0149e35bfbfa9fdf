"""What the archive raises. Each is a 503, so a match in doubt is never said not to exist."""

from events.problem import Problem


class ArchiveError(Problem):
    """The archive cannot be used. `cause` is one line for the operator, and is not sent."""

    def __init__(self, cause: str, detail: str | None = None) -> None:
        plain = "The archive of past matches cannot be used just now. Try again later."
        super().__init__("unavailable", detail or plain, retry_after=5)
        self.cause = cause


class ArchiveUnreachable(ArchiveError):
    """The database failed or did not answer. That may pass."""


class Damaged(ArchiveError):
    """A row does not hold what was written to it."""

    def __init__(self, stream_id: str) -> None:
        cause = f"The archived copy of {stream_id} is damaged."
        super().__init__(cause, f"{cause} The operator can repair it from a backup.")
