"""A webhook as it is stored, and what a delivery's outcome does to it."""

from dataclasses import dataclass, replace
from typing import Annotated, Self, TypedDict

from events.fields import Positive, Timestamp
from events.match.terms import DAY_SECONDS
from workers.notifications.notice import NotificationType

GONE = 410
_FIRST_PAUSE_MS, _LONGEST_PAUSE_MS = 1000, 300_000
_GIVE_UP_MS = DAY_SECONDS * 1000
# So that a day on which the service itself was down does not count as a day of failures.
_FEWEST_TRIES = 10


class Delivery(TypedDict):
    """One try at sending a notification."""

    notification: Annotated[Positive, "The notification's id."]
    type: NotificationType
    at: Timestamp
    delivered: Annotated[bool, "Whether the receiver answered with a 2xx status."]
    status: Annotated[int | None, "The HTTP status, or null if there was no reply."]
    error: Annotated[str | None, "Why there was no reply."]


@dataclass(frozen=True, kw_only=True)
class StoredWebhook:
    id: str
    player: str
    url: str
    # None for every type.
    types: list[NotificationType] | None
    secret: str
    created_at: str
    # The token that made it, and the key that exists for as long as that is good.
    token_id: str
    token_key: str
    # The id of the last notification that was delivered, or passed over.
    cursor: int
    # The failed tries since the last that worked, and the time of the first of them.
    failures: int = 0
    failing_since: int = 0
    off: bool = False

    def after(self, delivery: Delivery, now: int) -> Self:
        """Returns the webhook as a try leaves it."""
        if delivery["delivered"]:
            return replace(self, cursor=delivery["notification"], failures=0, failing_since=0)
        failures, since = self.failures + 1, self.failing_since or now
        hopeless = failures >= _FEWEST_TRIES and now - since >= _GIVE_UP_MS
        off = hopeless or delivery["status"] == GONE
        return replace(self, failures=failures, failing_since=since, off=off)

    @property
    def pause_ms(self) -> int:
        """How long to wait before the next try."""
        return min(_FIRST_PAUSE_MS << self.failures - 1, _LONGEST_PAUSE_MS) if self.failures else 0
