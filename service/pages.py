"""The replies that are lists. Each is one page of items, with the cursor of the next."""

from collections.abc import Sequence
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
