"""Stores seeks. All of their keys share one hash tag, so each change is one atomic step.

A seek's record is the truth. The same step keeps its queues, and the *tasks* that say what a worker
must do and when: `expire TICKET`, `pool POOL` and `table TABLE`.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

import orjson

from events.match.terms import Conditions
from events.store.redis_store import Store
from events.store.retry_queue import RetryQueue
from events.store.scripts import Script
from events.store.seeks.seek import FINAL, Pool, Seek, Stage, State, Table, Ticket
from games.codec import decode, encode
from games.shapes import Json

OPEN = State("open")
# How long a seek can be read after its end: as long as its idempotency key lasts.
KEPT_MS = 24 * 3600 * 1000
# How often a worker looks at a pool that has enough seeks for a table.
LOOK_MS = 1000

RECORD_PREFIX = "seek:{seeks}:"
_ALL_OPEN = "seeks:{seeks}:open"
_CHANGE, _POSTPONE, _KEEP_ALIVE, _READ = (
    Script("events.store.seeks", f"{name}.lua")
    for name in ("change", "postpone", "keep_alive", "read")
)


class TooManySeeks(Exception):
    """The player has as many open seeks as they may."""


class Change(NamedTuple):
    """It applies only if the seek is in the state `before`, or with None does not exist."""

    ticket: Ticket
    before: State | None
    after: State
    # It does not apply either if the seek has been kept alive past this time.
    unless_kept_past: int | None = None


def seek_channel(seek_id: str) -> str:
    """Returns the channel on which a seek's match, or its end, is announced."""
    return f"seek:{seek_id}"


class SeekStore:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.tasks = RetryQueue(store, "seeks")

    def get(self, seek_id: str, *, confirmed: bool = False) -> Seek | None:
        return next(iter(self.read([seek_id], confirmed=confirmed)), None)

    def read(self, seek_ids: Sequence[str], *, confirmed: bool = False) -> list[Seek]:
        """Returns those of the seeks that exist. `confirmed` is as for `Store.run`."""
        keys = [RECORD_PREFIX + each for each in seek_ids]
        found = self.store.run(_READ, keys, confirmed=confirmed) if keys else []
        return [_parsed(*fields) for fields in found if fields[0]]

    def queue(self, pool: Pool, most: int = -1) -> list[Ticket]:
        """Returns a pool's open seeks, oldest first."""
        return self._tickets(_pool_key(pool), "-", most)

    def open(
        self, player: str | None = None, after: str | None = None, most: int = -1
    ) -> list[Ticket]:
        """Returns everyone's open seeks or one player's, oldest first, from after a `place`."""
        queue = _player_key(player) if player else _ALL_OPEN
        return self._tickets(queue, f"({after}~" if after else "-", most)

    def count_open(self) -> int:
        return int(self.store.redis.zcard(_ALL_OPEN))

    def add(self, seek: Seek, most_open: int) -> bool:
        """Stores an open seek. Returns False if its id is taken. Raises TooManySeeks."""
        request = [str(seek.ticket), str(seek.pool), encode(seek.conditions).data]
        plan = {"request": orjson.dumps(request).decode(), "expires_at": seek.expires_at}
        changes = [Change(seek.ticket, None, OPEN)]
        return bool(self._run(seek.pool, changes, plan | {"most_open": most_open}))

    def take(self, table: Table, due: int) -> bool:
        """Takes seeks for a table, if all are still open. Its task is due in case of a crash."""
        changes = [Change(ticket, OPEN, State("taken", table)) for ticket in table.tickets]
        return bool(self._run(table.pool, changes, _table_task(table, due) | {"all_or_none": True}))

    def change(
        self,
        pool: Pool,
        changes: Sequence[Change],
        *,
        expires_at: int | None = None,
        table: Table | None = None,
        table_due: int | None = None,
    ) -> list[Change]:
        """Makes the changes that apply, and returns them.

        A seek that becomes open gets `expires_at`. If any change is made, the task of `table` is
        set for `table_due`, or without that is dropped.
        """
        plan = {"expires_at": expires_at} | (_table_task(table, table_due) if table else {})
        return self._run(pool, changes, plan)

    def keep_alive(self, seek_id: str, until: int) -> None:
        self.store.run(_KEEP_ALIVE, [RECORD_PREFIX + seek_id], [until])

    def postpone_expiry(self, ticket: Ticket, until: int) -> None:
        """Puts off a seek's task, or drops it if the seek is not open."""
        self._postpone(f"expire {ticket}", until, _ALL_OPEN, f"[{ticket}", f"[{ticket}", 1)

    def postpone_pool(self, pool: Pool, until: int) -> None:
        """Puts off a pool's task, or drops it if the pool has too few seeks for a table."""
        self._postpone(f"pool {pool}", until, _pool_key(pool), "-", "+", pool.seats)

    def postpone_table(self, table: Table, until: int) -> None:
        self._postpone(f"table {table}", until, _pool_key(table.pool), "-", "+", 0)

    def _postpone(self, task: str, until: int, queue: str, *range_and_fewest: str | int) -> None:
        self.store.run(_POSTPONE, [*self.tasks.keys, queue], [task, until, *range_and_fewest])

    def _tickets(self, queue: str, first: str, most: int) -> list[Ticket]:
        found = self.store.redis.zrangebylex(queue, first, "+", 0, most)
        return [Ticket.read(each.decode()) for each in found]

    def _run(self, pool: Pool, changes: Sequence[Change], more: Json) -> list[Change]:
        keys = [*self.tasks.keys, _ALL_OPEN, _pool_key(pool)]
        for ticket, *_ in changes:
            keys += [RECORD_PREFIX + ticket.id, _player_key(ticket.player)]
        plan = {name: value for name, value in more.items() if value is not None} | {
            "changes": [_planned(change) for change in changes],
            "seats": pool.seats,
            "pool_task": f"pool {pool}",
            "pool_due": self.store.clock.now() + LOOK_MS,
        }
        moved = self.store.run(_CHANGE, keys, [orjson.dumps(plan)], confirmed=True)
        if moved == b"full":
            raise TooManySeeks
        return [change for change, was_moved in zip(changes, moved, strict=False) if was_moved]


def _planned(change: Change) -> Json:
    """Returns a change as the script reads it. False stands for none: in Lua, JSON null is true."""
    ticket, before, after, unless_kept_past = change
    return {
        "ticket": str(ticket),
        "before": str(before) if before else False,
        "after": str(after),
        "unless_kept_past": unless_kept_past or False,
        "expiry_task": f"expire {ticket}",
        "kept_ms": after.stage in FINAL and KEPT_MS,
        "channel": after.stage not in ("open", "taken") and seek_channel(ticket.id),
    }


def _table_task(table: Table, due: int | None) -> Json:
    return {"table_task": f"table {table}", "table_due": due}


def _parsed(request: bytes, state: bytes, expires_at: bytes) -> Seek:
    ticket, pool, conditions = orjson.loads(request)
    stage, _, table = state.decode().partition(" ")
    return Seek(
        Ticket.read(ticket),
        Pool.read(pool),
        decode(Conditions, conditions),
        State(cast(Stage, stage), Table.read(table) if table else None),
        int(expires_at),
    )


def _pool_key(pool: Pool) -> str:
    return f"seeks:{{seeks}}:pool:{pool}"


def _player_key(player: str) -> str:
    return f"seeks:{{seeks}}:player:{player}"
