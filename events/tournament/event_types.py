"""Every type of event in a tournament's log. None of them holds anything hidden."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from events.event import Event
from events.match.event_types.removals import Reason
from events.match.removals import WITHDRAWN, Cause
from events.tournament.pairing import WIN, Head, Outcome, Pairing
from events.tournament.standings import TournamentStanding
from events.tournament.terms import TournamentTerms

if TYPE_CHECKING:
    from events.tournament.state import Tournament

Ending = Literal[
    "all-rounds-played",
    "no-pairing-left",
    "too-few-entrants",
    "director",
    "director-gone",
    "expired",
]


@dataclass(frozen=True, kw_only=True)
class TournamentEvent(ABC):
    """The `data` of one type of event."""

    type: ClassVar[str]
    since: ClassVar[int] = 2
    # Whether subscribers hear of it.
    announced: ClassVar[bool] = False

    @abstractmethod
    def apply(self, tournament: Tournament, event: Event) -> None:
        """Changes the tournament, whose `seq` and `at` are already this event's."""


@dataclass(frozen=True, kw_only=True)
class TournamentCreated(TournamentTerms, TournamentEvent):
    type = "tournament.created"
    announced = True

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.created_at = tournament.at


@dataclass(frozen=True, kw_only=True)
class EntrantJoined(TournamentEvent):
    type = "entrant.joined"

    player: str

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.entrants.append(self.player)
        tournament.left.pop(self.player, None)
        tournament.joins_made[self.player] += 1


@dataclass(frozen=True, kw_only=True)
class EntrantLeft(TournamentEvent):
    """After the start, an entrant who leaves stays in the standings."""

    type = "entrant.left"
    announced = True

    player: str
    reason: Reason

    def cause(self, event: Event) -> Cause:
        return WITHDRAWN if self.reason == "withdrawn" else Cause(event["actor"]["by"], self.reason)

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.left[self.player] = self.cause(event)
        if tournament.status == "waiting":
            tournament.entrants.remove(self.player)
        tournament.note_change_for_matches()


@dataclass(frozen=True)
class Seed:
    player: str
    rating: int


@dataclass(frozen=True, kw_only=True)
class TournamentStarted(TournamentEvent):
    type = "tournament.started"

    seeds: Sequence[Seed]
    rounds: int

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.status, tournament.started_at = "playing", tournament.at
        tournament.entrants = [seed.player for seed in self.seeds]
        tournament.rounds = self.rounds


@dataclass(frozen=True)
class Paired:
    players: Sequence[str]
    match: str | None


@dataclass(frozen=True, kw_only=True)
class RoundPaired(TournamentEvent):
    type = "round.paired"
    announced = True

    round: int
    pairings: Sequence[Paired]

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.round = self.round
        for each in self.pairings:
            pairing = Pairing(self.round, tuple(each.players), each.match)
            if each.match:
                tournament.places[each.match] = len(tournament.pairings)
                tournament.undecided.add(each.match)
            else:
                pairing = pairing._replace(
                    outcome="walkover" if each.players[1:] else "bye",
                    points=tuple(WIN * (player not in tournament.left) for player in each.players),
                )
            tournament.pairings.append(pairing)
        tournament.note_change_for_matches()


@dataclass(frozen=True, kw_only=True)
class MatchesUpdated(TournamentEvent):
    """The server has created the round's matches, and carried every earlier event to them."""

    type = "matches.updated"

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.matches_behind = None


@dataclass(frozen=True, kw_only=True)
class ResultRecorded(TournamentEvent):
    """A match's outcome as of its event `seq`. It replaces any that was recorded before."""

    type = "result.recorded"

    match: str
    seq: int
    hash: str
    outcome: Outcome
    points: Sequence[int]

    def apply(self, tournament: Tournament, event: Event) -> None:
        place, head = tournament.places[self.match], Head(self.seq, self.hash)
        tournament.pairings[place] = tournament.pairings[place]._replace(
            outcome=self.outcome, points=tuple(self.points), head=head
        )
        tournament.undecided.discard(self.match)


@dataclass(frozen=True, kw_only=True)
class TournamentPaused(TournamentEvent):
    type = "tournament.paused"

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.paused_at = tournament.at
        tournament.pauses += 1
        tournament.note_change_for_matches()


@dataclass(frozen=True, kw_only=True)
class TournamentResumed(TournamentEvent):
    type = "tournament.resumed"

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.paused_at = None
        tournament.note_change_for_matches()


@dataclass(frozen=True, kw_only=True)
class TournamentFinished(TournamentEvent):
    type = "tournament.finished"
    announced = True

    reason: Ending
    standings: Sequence[TournamentStanding]

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.end("finished", self.reason)


@dataclass(frozen=True, kw_only=True)
class StandingsCorrected(TournamentEvent):
    """The final standings, after a ruling has changed an outcome of a finished tournament."""

    type = "standings.corrected"
    announced = True

    standings: Sequence[TournamentStanding]

    def apply(self, tournament: Tournament, event: Event) -> None:
        """Changes nothing: standings follow from the pairings, and are here for the reader."""


@dataclass(frozen=True, kw_only=True)
class TournamentCancelled(TournamentEvent):
    type = "tournament.cancelled"
    announced = True

    reason: Ending

    def apply(self, tournament: Tournament, event: Event) -> None:
        tournament.end("cancelled", self.reason)
        tournament.note_change_for_matches()


EVENT_TYPES = {shape.type: shape for shape in TournamentEvent.__subclasses__()}
