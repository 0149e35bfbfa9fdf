"""Which token sent each move. It is kept beside the log, so no export shows it.

The append writes a note to the side stream `senders` only when a seat changes its token, and
a token's name only in its first note. So a match that is played with one token a seat has one
note a seat.
"""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from events.notes import SentWith
from games.protocol import Seat
from games.shapes import Json


class Sender(NamedTuple):
    """The token with which a seat sent event `seq`, after so many restores of its match.

    A backup can hold notes of events that it lacks. `restores` keeps those from being taken for
    the events that get their `seq` afterwards.
    """

    seat: Seat
    seq: int
    restores: int
    token: SentWith

    def plan(self) -> Json:
        """Returns what `append.lua` needs: two fields of the tally, and the note in both forms."""
        token_id = self.token["token_id"]
        note = {"seat": self.seat, "seq": self.seq, "restores": self.restores, "token_id": token_id}
        return {
            "seat_field": f"sender:{self.seat}:{self.restores}",
            "name_field": f"named:{token_id}",
            "token_id": token_id,
            "note": orjson.dumps(note).decode(),
            "named_note": orjson.dumps(note | self.token).decode(),
        }


def sent_with(notes: Sequence[Json], seat: Seat, seq: int, restores: int) -> SentWith | None:
    """Returns the token that sent a seat's event, or None if the event is older than the notes."""
    for note in reversed(notes):
        if (note["seat"], note["restores"]) == (seat, restores) and note["seq"] <= seq:
            names = (each.get("name") for each in notes if each["token_id"] == note["token_id"])
            return {"token_id": note["token_id"], "name": next(filter(None, names), "")}
    return None
