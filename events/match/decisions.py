"""A game's question with an id and a deadline."""

import re
from typing import NamedTuple

from events.times import stamp
from games.protocol import Ask, Seat
from games.shapes import Json

_ID = re.compile(r"d([1-9][0-9]{0,11})-(0|[1-9][0-9]?)")


class Decision(NamedTuple):
    id: str
    ask: Ask
    opened_at: int
    deadline: int

    def asked(self) -> Json:
        """As listed in an event's `data.asked`."""
        return {
            "decision": self.id,
            "seat": self.ask.seat,
            "kind": self.ask.kind,
            "deadline": stamp(self.deadline),
        }


def decision_id(seq: int, seat: Seat) -> str:
    """Names the event that opened it, so that a closed decision is found with no index."""
    return f"d{seq}-{seat}"


def opened_by(decision: str) -> int | None:
    """The `seq` that would have opened this decision, if it is an id at all."""
    parts = _ID.fullmatch(decision)
    return int(parts[1]) if parts else None
