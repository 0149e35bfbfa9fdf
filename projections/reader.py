"""Reads a match for a player: from the shelf where it can, else from the log."""

from typing import NamedTuple

from events.match import Match
from events.problem import invalid, no_such_match
from events.referee import Referee
from games.shapes import Json
from projections import seat
from projections.shelf import Shelf
from projections.viewer import REFEREE, Viewer, may_see, permitted


class Look(NamedTuple):
    """A match at its head, and whose eyes a player has been allowed."""

    match: Match
    viewer: Viewer


class Reader:
    def __init__(self, referee: Referee, shelf: Shelf) -> None:
        self._referee = referee
        self._shelf = shelf

    def look(self, match_id: str, player: str | None, wanted: Viewer | None = None) -> Look:
        match = self._referee.load(match_id)
        return Look(match, permitted(seat.summary(match), player, wanted))

    def look_back(self, match_id: str, player: str | None, wanted: Viewer | None) -> Look:
        """For reading the log: once the match is over, nothing is hidden unless asked for."""
        match, viewer = self.look(match_id, player, wanted)
        return Look(match, REFEREE if match.over and wanted is None else viewer)

    def admit(self, match_id: str, player: str | None) -> None:
        """Raises unless the player may know of the match. Only a private one costs a read."""
        if self._referee.recent(match_id).terms.visibility == "private":
            self.look(match_id, player)

    def view(
        self, match_id: str, player: str | None, wanted: Viewer | None = None, at: int | None = None
    ) -> Json:
        if wanted is None and at is None and (stored := self._stored(match_id, player)):
            return stored
        match, viewer = self.look(match_id, player, wanted)
        if at is not None and at > match.seq:
            raise invalid("at", f"The match has reached seq {match.seq}.")
        if at is not None and at < match.seq:
            match = self._referee.replay(match_id, at)
        return seat.view(match, viewer)

    def _stored(self, match_id: str, player: str | None) -> Json | None:
        if not self._shelf.store.is_match_id(match_id):
            raise no_such_match()
        stored = self._shelf.view(match_id, player)
        return stored if stored and may_see(stored, player) else None
