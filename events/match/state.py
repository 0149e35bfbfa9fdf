"""A match as its log tells it. `Match.apply` is the only way that one changes."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from events.event import NO_HASH, Event
from events.match import chance
from events.match.decisions import Decision
from events.match.terms import SeatPlan, Terms
from events.times import millis
from games.protocol import Seat
from games.shapes import Json, load_effect, load_options

Status = Literal["waiting", "playing", "finished", "cancelled"]
OVER = ("finished", "cancelled")


class SeatState(NamedTuple):
    """A seat, and whoever is in it."""

    plan: SeatPlan
    status: Literal["empty", "playing", "resigned", "forfeited"]
    player: str | None = None
    entropy: str | None = None
    joined_seq: int = 0
    # How often it was given up or declined. A link's code is good for one such count.
    vacated: int = 0
    bank_ms: int = 0
    timeouts_in_a_row: int = 0
    moves_made: int = 0

    @property
    def is_bot(self) -> bool:
        return self.plan.kind == "bot"


class Dispute(NamedTuple):
    """`filed` and `ruled` are its events. Its words are not in the log."""

    filed: Event
    ruled: Event | None = None


class Match:
    def __init__(self, match_id: str, terms: Terms) -> None:
        self.id = match_id
        self.terms = terms
        self.game = terms.rules()
        self.seq = 0
        self.hash = NO_HASH
        self.at = 0
        self.status: Status = "waiting"
        # The `seq` of each restore from a backup.
        self.restores: tuple[int, ...] = ()
        self.created_at = 0
        self.started_at: int | None = None
        self.finished_at: int | None = None
        self.seats = [SeatState(p, "playing" if p.kind == "bot" else "empty") for p in terms.seats]
        self.state: Any = None
        self.decisions: dict[Seat, Decision] = {}
        self.key = b""
        self.drawn = 0
        self.credited_to = 0
        self.result: Json | None = None
        # By the `seq` of their filing.
        self.disputes: dict[int, Dispute] = {}

    @classmethod
    def replayed(cls, events: Iterable[Event]) -> Self:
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
        """Fixes the chance, now that all entropy is in, and opens the box."""
        self.key = chance.match_key(
            self.terms.seed, (seat_state.entropy for seat_state in self.seats)
        )
        options = load_options(self.game, self.terms.options)
        self.state = self.game.new_state(len(self.seats), options)

    def apply(self, event: Event, *, played: bool = False) -> None:
        """`played` says that deciding the event has already applied its effects to `state`."""
        self.seq, self.hash, self.at = event["seq"], event["hash"], millis(event["at"])
        data = event["data"]
        if event["type"] == "match.started" and not played:
            self.open_table()
        if not played:
            for effect in data.get("effects", ()):
                load_effect(self.game, effect).apply(self.state)
        self.drawn = data.get("draws", self.drawn)
        _APPLY[event["type"]](self, event["actor"]["seat"], event)
        if "result" in data:
            self.status, self.result = "finished", data["result"]
            self.finished_at = self.finished_at or self.at
            self.decisions = {}

    def _created(self, seat: Any, event: Event) -> None:
        self.created_at = self.at

    def _joined(self, seat: Any, event: Event) -> None:
        self.seats[seat] = self.seats[seat]._replace(
            status="playing",
            player=event["data"]["player"],
            entropy=event["data"]["entropy"],
            joined_seq=self.seq,
            bank_ms=1000 * self.terms.clock.bank_seconds,
        )

    def _left(self, seat: Any, event: Event) -> None:
        seat_state = self.seats[seat]
        self.seats[seat] = SeatState(seat_state.plan, "empty", vacated=seat_state.vacated + 1)

    def _cancelled(self, seat: Any, event: Event) -> None:
        self.status, self.finished_at = "cancelled", self.at

    def _started(self, seat: Any, event: Event) -> None:
        self.status, self.started_at = "playing", self.at
        self._ask(event["data"])

    def _moved(self, seat: Any, event: Event) -> None:
        data, timed_out = event["data"], event["actor"]["by"] == "timeout"
        seat_state = self.seats[seat]
        if data["decision"] is not None:
            seat_state = self.seat_after(seat, self.at, timed_out=timed_out)
        self.seats[seat] = seat_state._replace(moves_made=seat_state.moves_made + 1)
        if data.get("forfeited"):
            self.depart(seat, "forfeited")
        self._ask(data)

    def _resigned(self, seat: Any, event: Event) -> None:
        self.depart(seat, "resigned")

    def _credited(self, seat: Any, event: Event) -> None:
        self.credited_to = millis(event["data"]["to"])
        self.decisions = self.decisions.copy()
        for asked in event["data"]["asked"]:
            moved = self.decisions[asked["seat"]]._replace(deadline=millis(asked["deadline"]))
            self.decisions[asked["seat"]] = moved

    def _restored(self, seat: Any, event: Event) -> None:
        self.restores += (self.seq,)
        if self.status == "playing":
            self._ask(event["data"])

    def _disputed(self, seat: Any, event: Event) -> None:
        self.disputes = self.disputes | {self.seq: Dispute(event)}

    def _ruled(self, seat: Any, event: Event) -> None:
        filed = event["data"]["dispute"]
        self.disputes = self.disputes | {filed: self.disputes[filed]._replace(ruled=event)}

    def seat_after(self, seat: Seat, at: int, *, timed_out: bool) -> SeatState:
        """The seat's bank and run of timeouts, once its open decision is answered at `at`."""
        seat_state, decision = self.seats[seat], self.decisions[seat]
        bank = max(0, min(seat_state.bank_ms, decision.deadline - at))
        run = seat_state.timeouts_in_a_row
        if not decision.ask.reaction:
            run = run + 1 if timed_out else 0
        if (bank, run) == (seat_state.bank_ms, seat_state.timeouts_in_a_row):
            return seat_state
        return seat_state._replace(bank_ms=bank, timeouts_in_a_row=run)

    def depart(self, seat: Seat, how: Literal["resigned", "forfeited"]) -> None:
        self.seats[seat] = self.seats[seat]._replace(status=how)
        self.state.departed |= {seat}

    def _ask(self, data: Json) -> None:
        if "result" in data:
            return
        opened = {asked["seat"]: asked for asked in data["asked"]}
        self.decisions = {
            ask.seat: Decision(new["decision"], ask, self.at, millis(new["deadline"]))
            if (new := opened.get(ask.seat))
            else self.decisions[ask.seat]
            for ask in self.game.asks(self.state)
        }


_APPLY = {
    "match.created": Match._created,
    "seat.joined": Match._joined,
    "seat.left": Match._left,
    "match.cancelled": Match._cancelled,
    "match.started": Match._started,
    "move.made": Match._moved,
    "seat.resigned": Match._resigned,
    "clock.credited": Match._credited,
    "match.restored": Match._restored,
    "dispute.filed": Match._disputed,
    "dispute.ruled": Match._ruled,
}
