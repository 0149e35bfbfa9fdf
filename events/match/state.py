"""A match as its log tells it. `Match.apply` is the only way that one changes."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from events.event import NO_HASH, Event
from events.match import chance
from events.match.decisions import Asked, Decision
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import EventData
from events.match.event_types.disputes import Dispute
from events.match.event_types.proposals import ProposalKind
from events.match.event_types.results import MatchResult
from events.match.position import new_state
from events.match.seat_state import SeatState
from events.match.terms import Terms
from events.times import millis
from games.codec import decode, encode
from games.protocol import Seat
from games.shapes import Json

Status = Literal["waiting", "playing", "finished", "cancelled"]
OVER = ("finished", "cancelled")
# What replaying a broken log can raise.
UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, AssertionError)


class Match:
    """The state of a match after the events up to `seq`. `state` is the game's own part of it."""

    def __init__(self, match_id: str, terms: Terms) -> None:
        self.id = match_id
        self.terms = terms
        self.game = terms.rules()
        self.seq = 0
        self.hash = NO_HASH
        self.at = 0
        # The time of the event before the last.
        self.previous_at = 0
        self.status: Status = "waiting"
        # The `seq` of each restore from a backup.
        self.restores: tuple[int, ...] = ()
        self.created_at = 0
        # The terms' `join_by`, as outages have extended it.
        self.join_by: int | None = None
        self.started_at: int | None = None
        self.started_seq = 0
        self.finished_at: int | None = None
        self.finished_seq: int | None = None
        self.seats = [SeatState(p, "playing" if p.kind == "bot" else "empty") for p in terms.seats]
        self.state: Any = None
        # The game's state with which a fork starts. Copies share it, so it never changes.
        self.forked_state: Any = None
        self.decisions: dict[Seat, Decision] = {}
        self.proposals: dict[Seat, ProposalKind] = {}
        # How often each player has joined, and each seat has proposed. Quotas go by these.
        self.joins_made: dict[str, int] = {}
        self.proposals_made: dict[Seat, int] = {}
        # During a pause `decisions` are kept as they were, but are not open.
        self.paused_at: int | None = None
        self.key = b""
        self.drawn = 0
        self.person_moved = False
        self.credited_to = 0
        self.result: Json | None = None
        # The invited players for want of whom it was cancelled, if that was why.
        self.absent: tuple[str | None, ...] | None = None
        # By the `seq` of their filing.
        self.disputes: dict[int, Dispute] = {}

    @classmethod
    def replayed(cls, events: Iterable[Event]) -> Self:
        """Returns the match that a log tells, from its first event on."""
        log = iter(events)
        created = next(log)
        match = cls(created["match"], Terms.read(created["data"]))
        match.apply(created)
        for event in log:
            match.apply(event)
        return match

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.seats = self.seats.copy()
        if self.state is not None:
            twin.state = self.state.copy()
        return twin

    @property
    def chairs(self) -> list[SeatState]:
        """Release 1's name for `seats`, which programs written against it still use."""
        return self.seats

    @property
    def over(self) -> bool:
        return self.status in OVER

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def practice(self) -> bool:
        """Whether someone may have known what was coming."""
        return self.terms.practice or bool(self.restores)

    def seat_of(self, player: str | None) -> Seat | None:
        for seat, seat_state in enumerate(self.seats):
            if player is not None and seat_state.player == player:
                return seat
        return None

    def invitation_of(self, player: str) -> Seat | None:
        for seat, seat_state in enumerate(self.seats):
            if seat_state.status == "empty" and seat_state.plan.player == player:
                return seat
        return None

    def open_table(self) -> None:
        """Derives the key for chance from the seed and all entropy, and makes the game's state."""
        self.key = chance.match_key(
            self.terms.seed, (seat_state.entropy for seat_state in self.seats)
        )
        self.state = self.forked_state.copy() if self.forked_state else new_state(self.terms)
        for seat in self.state.departed:
            self.seats[seat] = self.seats[seat]._replace(status="resigned")

    def apply(self, event: Event, *, decided: EventData | None = None) -> None:
        """Moves on to the next event. `decided` is its data, if its effects are already applied."""
        self.previous_at = self.at
        self.seq, self.hash, self.at = event["seq"], event["hash"], millis(event["at"])
        data = decided or decode(EVENT_TYPES[event["type"]], event["data"], self.game)
        if decided is None:
            data.apply_effects(self, event)
        data.apply(self, event)

    def seat_after(self, seat: Seat, at: int, *, timed_out: bool) -> SeatState:
        """Returns the seat as it would be if its open decision were answered at time `at`."""
        seat_state, decision = self.seats[seat], self.decisions[seat]
        bank = max(0, min(seat_state.bank_ms, decision.deadline - at))
        run = seat_state.timeouts_in_a_row
        if not decision.ask.reaction:
            run = run + 1 if timed_out else 0
        if (bank, run) == (seat_state.bank_ms, seat_state.timeouts_in_a_row):
            return seat_state
        return seat_state._replace(bank_ms=bank, timeouts_in_a_row=run)

    chair_after = seat_after  # release 1's name

    def vacate(self, seat: Seat) -> None:
        """Empties a seat of a waiting match."""
        before = self.seats[seat]
        self.seats[seat] = SeatState(before.plan, "empty", vacated=before.vacated + 1)

    def depart(self, seat: Seat, how: Literal["resigned", "forfeited", "removed"]) -> None:
        self.seats[seat] = self.seats[seat]._replace(status=how)
        self.state.depart(seat)
        # A match that somebody has lost by leaving cannot be abandoned.
        self.proposals = {
            other: kind
            for other, kind in self.proposals.items()
            if other != seat and kind != "abandon"
        }

    def finish(self, result: MatchResult) -> None:
        """Ends the match, or replaces its result."""
        self.status, self.result = "finished", encode(result).data
        self.finished_at = self.finished_at or self.at
        self.finished_seq = self.finished_seq or self.seq
        self.decisions, self.proposals, self.paused_at = {}, {}, None

    def open_decisions(self, asked: Iterable[Asked]) -> None:
        """Opens the decisions in `asked`, and closes any that the game no longer asks."""
        opened = {each.seat: each for each in asked}
        self.decisions = {
            ask.seat: Decision(new.decision, ask, self.at, millis(new.deadline))
            if (new := opened.get(ask.seat))
            else self.decisions[ask.seat]
            for ask in self.game.asks(self.state)
        }
