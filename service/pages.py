"""The replies that are lists. Each is one page of items, with the cursor of the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from events.notes import ArbiterLook, Message
from projections.disputes import DisputeView
from projections.inbox import InboxItem
from projections.view_types import MatchSummary, ServedEvent

T = TypeVar("T")


@dataclass
class Page(Generic[T]):
    items: Sequence[T]
    next: Annotated[str | None, "Send it as `cursor` for the next page. Null on the last."] = None


def page_after(
    cursor: str | None, limit: int, items: Iterable[T], place_of: Callable[[T], str]
) -> tuple[list[T], str | None]:
    """Returns a page of items that are in the order of their places, and the next cursor."""
    later = [item for item in items if place_of(item) > (cursor or "")]
    return later[:limit], place_of(later[limit - 1]) if len(later) > limit else None


@dataclass
class MatchList(Page[MatchSummary]):
    """Matches, newest first."""


@dataclass
class EventList(Page[ServedEvent]):
    """Events, in order."""


@dataclass
class InboxList(Page[InboxItem]):
    """What waits for a player, soonest first."""


@dataclass
class MessageList(Page[Message]):
    """Table talk, oldest first."""


@dataclass
class LookList(Page[ArbiterLook]):
    """Arbiters' looks, oldest first."""


@dataclass
class DisputeList(Page[DisputeView]):
    """Disputes, oldest first."""
