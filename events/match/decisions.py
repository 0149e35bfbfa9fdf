"""A game's question with an id and a deadline."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from events.fields import SeatNumber, Timestamp, public
from events.times import stamp
from games.protocol import Ask, Seat

_ID = re.compile(r"d([1-9][0-9]{0,11})-(0|[1-9][0-9]?)")


@dataclass(frozen=True, kw_only=True)
class Asked:
    """A decision, as the whole table knows it."""

    decision: str = public("Its id.")
    seat: SeatNumber = public("The seat that is asked.")
    kind: str = public()
    deadline: Timestamp = public()


class Decision(NamedTuple):
    """An open decision. Its times are in milliseconds."""

    id: str
    ask: Ask
    opened_at: int
    deadline: int

    def asked(self) -> Asked:
        """Returns it in the form in which events list it."""
        seat, kind, _ = self.ask
        return Asked(decision=self.id, seat=seat, kind=kind, deadline=stamp(self.deadline))


def decision_id(seq: int, seat: Seat) -> str:
    """Returns an id that names the opening event, so that a closed decision is easy to find."""
    return f"d{seq}-{seat}"


def opened_by(decision: str) -> int | None:
    """Returns the `seq` in a decision's id, or None if the text is no such id."""
    parts = _ID.fullmatch(decision)
    return int(parts[1]) if parts else None
