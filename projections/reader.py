"""Reads a match for a player: from a stored view where it can, else from the log."""

from collections.abc import Callable
from typing import NamedTuple, cast

from events.match import Match
from events.match.disputes import has_a_case_for, has_ruled_on
from events.notes import StoredLook
from events.problem import Problem, invalid, no_such_match
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from events.times import stamp
from projections import views
from projections.store import ProjectionStore
from projections.view_types import View
from projections.viewer import REFEREE, SPECTATOR, Viewer, may_see, permitted, seated

_MOST_LOOKS = 10_000


class Look(NamedTuple):
    """A match at its latest event, and the viewer that a player may read it as."""

    match: Match
    viewer: Viewer


class Reader:
    def __init__(
        self,
        referee: Referee,
        projections: ProjectionStore,
        side_streams: SideStreams,
        is_arbiter: Callable[[str], bool],
    ) -> None:
        self._referee = referee
        self._projections = projections
        self._side_streams = side_streams
        self._is_arbiter = is_arbiter

    def look(self, match_id: str, player: str | None, wanted: Viewer | None = None) -> Look:
        match = self._referee.load(match_id)
        summary = views.summary(match)
        try:
            return Look(match, permitted(summary, player, wanted))
        except Problem:
            if not (player and self._admits_arbiter(match, player)):
                raise
        viewer = seated(summary, SPECTATOR if wanted is None else wanted)
        if not match.over:
            self._record(match, player, viewer)
        return Look(match, viewer)

    def _admits_arbiter(self, match: Match, player: str) -> bool:
        """An open dispute lets an arbiter in. So does their ruling, but only after play."""
        concerned = has_a_case_for(match, player) or (match.over and has_ruled_on(match, player))
        return concerned and self._is_arbiter(player)

    def _record(self, match: Match, arbiter: str, viewer: Viewer) -> None:
        at = stamp(self._referee.store.clock.now())
        look: StoredLook = {"seq": match.seq, "at": at, "player": arbiter, "as": str(viewer)}
        if not self._side_streams.add(match.id, "looks", dict(look), arbiter, _MOST_LOOKS):
            raise Problem("forbidden", f"An arbiter has {_MOST_LOOKS} looks at a match in play.")

    def look_back(self, match_id: str, player: str | None, wanted: Viewer | None) -> Look:
        """Like `look`, but a match that is over is read as the referee by default."""
        match, viewer = self.look(match_id, player, wanted)
        return Look(match, REFEREE if match.over and wanted is None else viewer)

    def admit(self, match_id: str, player: str | None) -> None:
        """Raises unless the player may know of the match. Only a private one costs a read."""
        if self._referee.recent(match_id).terms.visibility == "private":
            self.look(match_id, player)

    def view(
        self, match_id: str, player: str | None, wanted: Viewer | None = None, at: int | None = None
    ) -> View:
        if wanted is None and at is None and (own := self._own_view(match_id, player)):
            return own
        past = self._referee.warm_up(match_id, at) if at else None
        match, viewer = self.look(match_id, player, wanted)
        if at is not None and at > match.seq:
            raise invalid("at", f"The match has reached seq {match.seq}.")
        if at is not None and at < match.seq:
            match = past or self._referee.replay(match_id, at)
        return views.view(match, viewer)

    def _own_view(self, match_id: str, player: str | None) -> View | None:
        """Reads in one round trip, whether or not the stored view is current."""
        if not self._projections.store.is_match_id(match_id):
            raise no_such_match()
        found = self._projections.view(match_id, player, self._referee.cached_seq(match_id))
        if isinstance(found, list):
            view = views.own_view(self._referee.load(match_id, found), player)
        else:
            view = cast(View, found)
        return view if may_see(view, player) else None
