"""Opens, matches and ends seeks: for a request at once, and otherwise in the workers' job."""

import threading
import time
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from functools import cache

from events.match.terms import Conditions
from events.operations import heartbeat
from events.problem import Problem
from events.store.connections import STORE_ERRORS
from events.store.referee import Referee
from events.store.seeks.seek import Pool, Seek, State, Table, Ticket
from events.store.seeks.store import LOOK_MS, OPEN, Change, SeekStore, TooManySeeks
from games import registry
from workers.seeks.choosing import KeptApart, choose_table
from workers.seeks.tables import Tables

# A request looks at this many of its pool's oldest seeks, this often. A worker does the rest.
_CANDIDATES, _TRIES = 100, 3
_LOCK_SECONDS = 3.0
# A job hands back its worker after this long, as that also plays for bots.
_JOB_SECONDS = 0.5
_RETRY_SECONDS = 10


class Matchmaker:
    def __init__(
        self,
        referee: Referee,
        *,
        blocked_by: Callable[[str], Container[str]],
        is_active: Callable[[str], bool],
        life_seconds: int,
        join_seconds: int,
        most_open: int,
    ) -> None:
        """`life_seconds` is how long a seek stays open with nobody waiting on it."""
        self._store, self.seeks = referee.store, SeekStore(referee.store)
        self._blocked_by, self._most_open = blocked_by, most_open
        self._life_ms = 1000 * life_seconds
        self._tables = Tables(self.seeks, referee, is_active, 1000 * join_seconds, self._life_ms)
        # Only saves work: requests that chose at the same time would all pick the same opponent.
        self._choosing = threading.Lock()

    def open(
        self, seek_id: str, player: str, rating: int, conditions: Conditions, seats: int
    ) -> Seek:
        """Opens a seek unless its id is taken, and matches it if it can. Raises `rate-limited`."""
        now, pool = self._store.clock.now(), Pool.of(conditions, seats)
        seek = Seek(
            Ticket(now, seek_id, player, rating), pool, conditions, OPEN, now + self._life_ms
        )
        try:
            is_new = self.seeks.add(seek, self._most_open)
        except TooManySeeks:
            detail = f"A player has at most {self._most_open} open seeks. Withdraw one, or wait."
            raise Problem("rate-limited", detail, retry_after=_RETRY_SECONDS) from None
        # The seek is stored, so its sender must hear of it. A worker does whatever fails here.
        with suppress(Problem, *STORE_ERRORS):
            if is_new:
                self._store.metrics.count("seeks", "opened")
                if taken := self._take_table_for(seek):
                    table, taken_at = taken
                    self._tables.create_match(table, conditions, taken_at)
                    return replace(seek, state=State("matched", table))
            return self.seeks.get(seek_id) or seek
        return seek

    def up_to_date(self, seek: Seek) -> Seek:
        """Returns a seek after any step of its table for which a worker has not yet come.

        Raises if a matched seek's match cannot be read. That may have lapsed, and a player who
        saw it still as the seek's match would give up a seek that is about to be open again.
        """
        stage, table = seek.state
        if table and stage == "taken":
            # It shows as open, which stays true until its match can be created.
            with suppress(*STORE_ERRORS):
                self._tables.advance(table)
                return self.seeks.get(seek.ticket.id) or seek
        elif table and stage == "matched" and self._tables.advance(table) is None:
            return self.seeks.get(seek.ticket.id) or seek
        return seek

    def keep_alive(self, seek: Seek, seconds: float) -> None:
        """Keeps a seek from expiring during a wait, and for its usual life after that."""
        # No new seek can meet one on rules that have been replaced, so that is left to expire.
        if registry.find(seek.conditions.game).version == seek.conditions.rules_version:
            until = self._store.clock.now() + round(1000 * seconds) + self._life_ms
            self.seeks.keep_alive(seek.ticket.id, until)

    def withdraw(self, seek: Seek) -> Seek:
        """Cancels a seek if it is open, and returns it as it then is."""
        while True:
            seek = self.up_to_date(seek)
            self._end(seek, State("cancelled"))
            latest = self.seeks.get(seek.ticket.id, confirmed=True)
            # It is open only if its match has lapsed just now.
            if latest is None or latest.state != OPEN:
                return self.up_to_date(latest or seek)
            seek = latest

    def withdraw_all(self, player: str) -> None:
        """Cancels a player's open seeks."""
        for seek in self.seeks.read([ticket.id for ticket in self.seeks.open(player)]):
            self._end(seek, State("cancelled"))

    def run_due(self) -> None:
        """The workers' job. A task that fails is tried again later."""
        tasks, until = self.seeks.tasks, time.monotonic() + _JOB_SECONDS
        while due := tasks.due():
            for task in due:
                try:
                    self._do(task, until)
                except Exception as error:
                    tasks.failed(task, error)
                if time.monotonic() > until:
                    return

    def _do(self, task: str, until: float) -> None:
        match task.split(" ", 1):
            case "pool", pool:
                self._match_pool(Pool.read(pool), until)
            case "expire", ticket:
                self._expire(Ticket.read(ticket))
            case "table", text:
                if again := self._tables.advance(table := Table.read(text)):
                    self.seeks.postpone_table(table, again)
                else:
                    self.seeks.tasks.succeeded(task)
            case _:
                raise ValueError("A task of an unknown kind.")

    def _take_table_for(self, seek: Seek) -> tuple[Table, int] | None:
        """Returns the table and when it was taken, or None if the seek has to wait."""
        if not self._choosing.acquire(timeout=_LOCK_SECONDS):
            return None
        try:
            for _ in range(_TRIES):
                queue = self.seeks.queue(seek.pool, _CANDIDATES)
                if seek.ticket not in queue and not self._is_open(seek.ticket, queue):
                    return None
                now, kept_apart = self._store.clock.now(), self._blocks_now()
                chosen = choose_table(seek.ticket, queue, seek.pool.seats, now, kept_apart)
                if not chosen:
                    return None
                if table := self._tables.take(seek.pool, chosen):
                    return table, now
            return None
        finally:
            self._choosing.release()

    def _is_open(self, ticket: Ticket, oldest: list[Ticket]) -> bool:
        """Whether a seek that is not among its pool's oldest is open all the same."""
        seek = self.seeks.get(ticket.id) if len(oldest) == _CANDIDATES else None
        return seek is not None and seek.state == OPEN

    def _match_pool(self, pool: Pool, until: float) -> None:
        """Finds a table for each seek in turn, oldest first."""
        queue, kept_apart = dict.fromkeys(self.seeks.queue(pool)), self._blocks_now()
        # A player's oldest seek has their widest range, so it is the only one to try.
        unmatched: set[str] = set()
        pause_ms = LOOK_MS
        for first in list(queue):
            if first not in queue or first.player in unmatched:
                continue
            now = self._store.clock.now()
            chosen = choose_table(first, queue, pool.seats, now, kept_apart)
            if not chosen:
                unmatched.add(first.player)
                continue
            for ticket in chosen:
                del queue[ticket]
            if (seek := self.seeks.get(first.id)) and (table := self._tables.take(pool, chosen)):
                self._tables.create_match(table, seek.conditions, now)
            if time.monotonic() > until:
                pause_ms = 0
                break
        self.seeks.postpone_pool(pool, self._store.clock.now() + pause_ms)

    def _blocks_now(self) -> KeptApart:
        """Returns a test for blocks in either direction, which reads each player's only once."""

        @cache
        def blocked_by(player: str) -> Container[str] | None:
            # One player's node of a cluster may be down. They wait, and the others need not.
            with suppress(*STORE_ERRORS):
                return self._blocked_by(player)
            return None

        def may_have_blocked(player: str, other: str) -> bool:
            return (blocked := blocked_by(player)) is None or other in blocked

        return lambda one, other: may_have_blocked(one, other) or may_have_blocked(other, one)

    def _expire(self, ticket: Ticket) -> None:
        """Ends a seek if the API has been there to wait on for the whole of its life."""
        again = self._store.clock.now() + LOOK_MS
        if seek := self.seeks.get(ticket.id):
            since, until = heartbeat.unbroken_service(self._store)
            expires_at = max(seek.expires_at, since + self._life_ms)
            if expires_at <= until and self._end(seek, State("expired"), expires_at):
                return
            again = max(again, expires_at)
        self.seeks.postpone_expiry(ticket, again)

    def _end(self, seek: Seek, state: State, unless_kept_past: int | None = None) -> bool:
        """Ends a seek if it is open. Returns whether it was."""
        ended = self.seeks.change(seek.pool, [Change(seek.ticket, OPEN, state, unless_kept_past)])
        if ended:
            self._store.metrics.count("seeks", state.stage)
        return bool(ended)
