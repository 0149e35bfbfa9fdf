"""Adds what projections leave out: players' names, a creator's link codes, and rematches."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from events.commands.invite_codes import InviteCodes
from events.commands.matches import current_rematch
from events.event import Event
from events.fields import Player, ReceiptJson, Seq
from events.match import Match
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS
from events.store.referee import Referee
from events.tournament import Tournament
from games.shapes import Json
from projections import tournaments, views
from projections.disputes import DisputeView
from projections.inbox import InboxItem
from projections.narration import name_players, name_view, seat_names
from projections.reader import Look
from projections.view_types import MatchSummary, ServedEvent, Summary, View
from projections.viewer import insiders, own_viewer
from service.accounts.players import Accounts
from workers.bots.analysis_types import Position

Named = TypeVar("Named", bound=Mapping[str, Any])


@dataclass
class Confirmed:
    """A write that is on disk."""

    seq: Annotated[Seq, "The event that records it."]
    receipt: ReceiptJson
    view: Annotated[View, "The match now, which may be later than `seq`."]


class Presenter:
    def __init__(self, accounts: Accounts, invite_codes: InviteCodes, referee: Referee) -> None:
        self._accounts = accounts
        self._invite_codes = invite_codes
        self._referee = referee

    def own_view(self, match: Match, player: str) -> View:
        return self.view(views.own_view(match, player), player)

    def confirmed(self, match: Match, player: str, receipt: Json) -> Confirmed:
        return Confirmed(receipt["seq"], receipt, self.own_view(match, player))

    def view(self, view: View, player: str | None) -> View:
        """Adds names, link codes and any rematch to the view, in place, and returns it."""
        name_view(view, self._reachable_names(insiders(view)))
        if view["status"] == "waiting" and view["created_by"] == player:
            self._add_codes(view)
        if view["status"] == "finished":
            view["rematch"] = self._rematch(view["id"])
        return view

    def summaries(self, summaries: list[Summary], player: str | None) -> list[MatchSummary]:
        names = self._accounts.names({each for s in summaries for each in insiders(s)})
        listed: list[MatchSummary] = []
        for summary in summaries:
            own = own_viewer(summary, player)
            listed.append({**summary, "you": own if isinstance(own, int) else None})
            name_players(summary["seats"], names)
        return listed

    def events(self, look: Look, events: Iterable[Event]) -> list[ServedEvent]:
        names = self.seat_names(look.match)
        return [views.served(look.match, event, look.viewer, names) for event in events]

    def named(self, items: list[Named]) -> list[Named]:
        """Gives each item's `player` a name."""
        name_players(items, self._accounts.names(each["player"] for each in items))
        return items

    def inbox(self, items: list[InboxItem]) -> list[InboxItem]:
        """Gives names to the players and the sender of each item."""
        ids = {player for item in items for player in (*item["players"], item["sender"]) if player}
        names = self._reachable_names(ids)

        def named(player: str) -> Player:
            return {"id": player, "name": names.get(player, "")}

        for item in items:
            item["players"] = [named(player) for player in item["players"]]
            item["sender"] = item["sender"] and named(item["sender"])
        return items

    def dispute(self, dispute: DisputeView) -> DisputeView:
        """Gives names to the seats, and to all who have written in a dispute."""
        seated = [seat for seat in dispute["seats"] if "player" in seat]
        self.named([dispute, *seated, *dispute["replies"], *filter(None, [dispute["ruling"]])])
        return dispute

    def tournament(self, tournament: Tournament) -> tournaments.TournamentView:
        return tournaments.view(tournament, self._reachable_names(tournaments.players(tournament)))

    def positions(self, match: Match, positions: list[Position]) -> list[Position]:
        """Puts names in the labels of an analysis."""
        names = self.seat_names(match)
        for better in (each["better"] for each in positions if "better" in each):
            better["label"] = better["label"].format(*names)
            better["played"] = better["played"].format(*names)
        return positions

    def seat_names(self, match: Match) -> Sequence[str]:
        return seat_names(match, self._accounts.names(c.player for c in match.seats if c.player))

    def _reachable_names(self, players: Iterable[str]) -> Mapping[str, str]:
        # A rival's account may be on a node that is down, which must not keep anyone from moving.
        with suppress(*STORE_ERRORS):
            return self._accounts.names(players)
        return {}

    def _rematch(self, match_id: str) -> str | None:
        # A rematch in the archive is over, and must not hold up the reply to a match's last move.
        with suppress(ArchiveError):
            return current_rematch(self._referee, match_id)
        return None

    def _add_codes(self, view: View) -> None:
        empty = {each["seat"]: each for each in view["seats"] if each["kind"] == "link"}
        if empty:
            for number, code in self._invite_codes.codes(self._referee.load(view["id"])).items():
                if number in empty:
                    empty[number]["code"] = code
