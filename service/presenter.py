"""Adds what projections leave out: players' names, and a creator's link codes."""

from collections.abc import Iterable, Sequence

from events.commands.invite_codes import InviteCodes
from events.event import Event
from events.match import Match
from events.store.referee import Referee
from games.shapes import Json
from projections import views
from projections.narration import name_players, name_view, seat_names
from projections.reader import Look
from projections.viewer import SPECTATOR, insiders, own_viewer
from service.accounts.players import Accounts


class Presenter:
    def __init__(self, accounts: Accounts, invite_codes: InviteCodes, referee: Referee) -> None:
        self._accounts = accounts
        self._invite_codes = invite_codes
        self._referee = referee

    def own_view(self, match: Match, player: str) -> Json:
        return self.view(views.own_view(match, player), player)

    def view(self, view: Json, player: str | None) -> Json:
        """Fills in the view that it is given."""
        name_view(view, self._accounts.names(insiders(view)))
        if view["status"] == "waiting" and view["created_by"] == player:
            self._add_codes(view)
        return view

    def summaries(self, summaries: list[Json], player: str | None) -> list[Json]:
        names = self._accounts.names({each for s in summaries for each in insiders(s)})
        for summary in summaries:
            own = own_viewer(summary, player)
            summary["you"] = None if own == SPECTATOR else own
            name_players(summary["seats"], names)
        return summaries

    def events(self, look: Look, events: Iterable[Event]) -> list[Json]:
        names = self.seat_names(look.match)
        return [views.served(look.match, event, look.viewer, names) for event in events]

    def named(self, items: list[Json]) -> list[Json]:
        """Gives each item's `player` a name."""
        name_players(items, self._accounts.names(each["player"] for each in items))
        return items

    def seat_names(self, match: Match) -> Sequence[str]:
        return seat_names(match, self._accounts.names(c.player for c in match.seats if c.player))

    def _add_codes(self, view: Json) -> None:
        empty = {each["seat"]: each for each in view["seats"] if each["kind"] == "link"}
        if empty:
            for number, code in self._invite_codes.codes(self._referee.load(view["id"])).items():
                empty.get(number, {})["code"] = code
