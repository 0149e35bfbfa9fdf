"""A table of seeks, from its taking until its match starts or lapses. Any step can be repeated."""

import random
from collections.abc import Callable, Sequence

from events.match import Match
from events.match.terms import Conditions, SeatPlan
from events.store.referee import Referee
from events.store.seeks.seek import Pool, State, Table, Ticket
from events.store.seeks.store import LOOK_MS, OPEN, Change, SeekStore
from events.times import stamp

# For how long a table is left to whoever took it, before a worker creates its match.
TAKER_MS = 2000
# A taker that is held up for longer may find its match created by another, over, and archived.
_NEW_MS = 500
# By this long after `join_by`, the timeouts' worker has usually cancelled the match.
_CANCELLING_MS = 250


class Tables:
    def __init__(
        self,
        seeks: SeekStore,
        referee: Referee,
        is_active: Callable[[str], bool],
        join_ms: int,
        life_ms: int,
    ) -> None:
        """`join_ms` is the time to join a match, and `life_ms` that of a seek nobody waits on."""
        self._seeks, self._referee, self._store = seeks, referee, referee.store
        self._is_active, self._join_ms, self._life_ms = is_active, join_ms, life_ms

    def take(self, pool: Pool, tickets: Sequence[Ticket]) -> Table | None:
        """Takes seeks for a new match. Returns None if any of them is no longer open."""
        # In a random order, so that nobody can time a seek to pick a neighbour or a partner.
        seated = tuple(random.SystemRandom().sample(tickets, len(tickets)))
        table = Table(self._store.new_match_id(), pool, seated)
        return table if self._seeks.take(table, self._store.clock.now() + TAKER_MS) else None

    def create_match(self, table: Table, conditions: Conditions, taken_at: int = 0) -> Match:
        """Creates a table's match unless it exists, and only then shows it to the seekers.

        Whoever took the table gives the time just before that, which saves asking the archive.
        """
        now = self._store.clock.now()
        taken, matched = State("taken", table), State("matched", table)
        terms = conditions.terms(
            [SeatPlan("invite", ticket.player) for ticket in table.tickets],
            min(table.tickets).player,
            join_by=stamp(now + self._join_ms),
            seek=True,
        )
        new_id = now - taken_at < _NEW_MS
        match = self._referee.create(table.match, terms, new_id=new_id).head
        changes = [Change(ticket, taken, matched) for ticket in table.tickets]
        due = self._next_look(match)
        for made in self._seeks.change(table.pool, changes, table=table, table_due=due):
            self._store.metrics.count("seeks", "matched")
            self._store.metrics.observe("seek_wait_seconds", (now - made.ticket.created_at) / 1000)
        return match

    def advance(self, table: Table) -> int | None:
        """Does what a table needs now. Returns when to look again, or None if it is done with."""
        # Confirmed, as a match must not outlive the taking of its seeks.
        seeks = self._seeks.read([ticket.id for ticket in table.tickets], confirmed=True)
        stages = {seek.state.stage for seek in seeks if seek.state.table == table}
        if not stages & {"taken", "matched"}:
            return None
        # With no replica waited for, a failover can lose a match and keep its seeks.
        if "taken" in stages or not self._referee.log.length(table.match):
            match = self.create_match(table, seeks[0].conditions)
        else:
            match = self._referee.load(table.match)
        if match.status == "waiting":
            return self._next_look(match)
        self._settle(table, self._referee.confirmed(match))
        return None

    def _settle(self, table: Table, match: Match) -> None:
        changes = [
            Change(ticket, State("matched", table), self._outcome(table, match, seat))
            for seat, ticket in enumerate(table.tickets)
        ]
        expires_at = self._store.clock.now() + self._life_ms
        for made in self._seeks.change(table.pool, changes, expires_at=expires_at, table=table):
            stage = made.after.stage
            self._store.metrics.count("seeks", "requeued" if stage == "open" else stage)

    def _outcome(self, table: Table, match: Match, seat: int) -> State:
        """Returns what becomes of a seat's seek, once its match no longer waits."""
        if match.started_at is not None:
            return State("started", table)
        held = match.seats[seat]
        declined = held.player is None and held.vacated
        if declined or not self._is_active(table.tickets[seat].player):
            return State("cancelled")
        # The operator or a closed account can end a match before anybody is late for it.
        was_late = held.player is None and match.at >= (match.join_by or 0)
        return State("expired") if was_late else OPEN

    def _next_look(self, match: Match) -> int:
        return max((match.join_by or 0) + _CANCELLING_MS, self._store.clock.now() + LOOK_MS)
