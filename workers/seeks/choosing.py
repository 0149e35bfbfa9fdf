"""Chooses who plays whom. Pure."""

import math
from collections.abc import Callable, Iterable

from events.store.seeks.seek import Ticket

FIRST_RANGE = 100
WIDENING_PER_SECOND = 50
ANYONE_AFTER_MS = 20_000

# Whether two players must not meet.
KeptApart = Callable[[str, str], bool]


def rating_range(waited_ms: int) -> float:
    """Returns how far apart a table's ratings may be, given the longest wait at it."""
    if waited_ms >= ANYONE_AFTER_MS:
        return math.inf
    return FIRST_RANGE + WIDENING_PER_SECOND * max(0, waited_ms) / 1000


def choose_table(
    first: Ticket, queue: Iterable[Ticket], seats: int, now: int, kept_apart: KeptApart
) -> list[Ticket] | None:
    """Returns a full table around one seek, or None. Nearest ratings go first, then the oldest."""
    table = [first]
    for other in sorted(queue, key=lambda each: (abs(each.rating - first.rating), each)):
        if any(each.player == other.player for each in table):
            continue
        wider = [*table, other]
        ratings = [each.rating for each in wider]
        if max(ratings) - min(ratings) > rating_range(now - min(wider).created_at):
            continue
        if not any(kept_apart(each.player, other.player) for each in table):
            table = wider
            if len(table) == seats:
                return table
    return None
