"""A tournament as its log tells it. `Tournament.apply` is the only way that one changes."""

import copy
from collections import Counter
from collections.abc import Iterable
from typing import Self

from events.event import NO_HASH, Event
from events.match.removals import Cause
from events.match.state import OVER, Status
from events.times import millis
from events.tournament.event_types import EVENT_TYPES, Ending
from events.tournament.pairing import Pairing
from events.tournament.standings import TournamentStanding, ranked
from events.tournament.terms import TournamentTerms
from games.codec import decode


class Tournament:
    """The state of a tournament after the events up to `seq`."""

    def __init__(self, tournament_id: str, terms: TournamentTerms) -> None:
        self.id = tournament_id
        self.terms = terms
        self.seq = 0
        self.hash = NO_HASH
        self.at = 0
        self.status: Status = "waiting"
        self.ending: Ending | None = None
        self.created_at = 0
        self.started_at: int | None = None
        self.finished_at: int | None = None
        self.paused_at: int | None = None
        self.pauses = 0
        # In order of joining, and from the start in order of seed.
        self.entrants: list[str] = []
        self.left: dict[str, Cause] = {}
        self.joins_made: Counter[str] = Counter()
        self.round = 0
        self.rounds = terms.rounds
        self.pairings: list[Pairing] = []
        # Each match's index in `pairings`, and the matches that have no outcome yet.
        self.places: dict[str, int] = {}
        self.undecided: set[str] = set()
        # The `seq` of the latest event that may still have to be carried to the matches.
        self.matches_behind: int | None = None

    @classmethod
    def replayed(cls, events: Iterable[Event]) -> Self:
        """Returns the tournament that a log tells, from its first event on."""
        log = iter(events)
        created = next(log)
        tournament = cls(created["match"], decode(TournamentTerms, created["data"]))
        tournament.apply(created)
        for event in log:
            tournament.apply(event)
        return tournament

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def apply(self, event: Event) -> None:
        self.seq, self.hash, self.at = event["seq"], event["hash"], millis(event["at"])
        decode(EVENT_TYPES[event["type"]], event["data"]).apply(self, event)

    @property
    def over(self) -> bool:
        return self.status in OVER

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def active(self) -> list[str]:
        """The entrants who have not left."""
        return [player for player in self.entrants if player not in self.left]

    def pairing_of(self, match_id: str) -> Pairing | None:
        return self.pairings[self.places[match_id]] if match_id in self.places else None

    def standings(self) -> list[TournamentStanding]:
        return ranked(self.terms.format, self.entrants, self.pairings)

    def note_change_for_matches(self) -> None:
        if self.undecided:
            self.matches_behind = self.seq

    def end(self, status: Status, ending: Ending) -> None:
        self.status, self.ending, self.finished_at, self.paused_at = status, ending, self.at, None
