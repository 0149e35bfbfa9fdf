"""Runs a bot on its seat's view, with a time limit, and in one worker only."""

import contextlib
import secrets
import signal
from collections.abc import Iterator
from typing import Literal

from events.match import Match
from events.match.schedule import BotTask
from events.store import Store
from events.store.keys import stream_key
from events.store.scripts import Script
from games.protocol import Ask, Move
from games.shapes import load_move, plain
from workers.bots.levels import answer
from workers.bots.search import Search

THINK_SECONDS = 2.0
# A live worker has played or given up by then. It is shorter than a lease, so a retry can tell.
_ABANDONED_AFTER_MS = 2500
_LOCK_KEPT_MS = 300_000

_LOCK = Script("workers.bots", "task_lock.lua")

LockState = Literal["mine", "taken", "abandoned"]


class Overrun(BaseException):
    """A bot is out of time. Not an Exception, so that the bot does not catch it by accident."""


class TaskLocks:
    """Locks on bot tasks, which tell a worker that died on a task from one still working on it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._worker = secrets.token_hex(8)

    def acquire(self, match: Match, task: BotTask) -> LockState:
        """Tries to lock the task. Returns whether it is ours, another worker's, or abandoned."""
        key = stream_key(match.id, "proj:thinker")
        name = task.decision or f"offer{match.seq}-{task.ask.seat}"
        args = (name, self._worker, _ABANDONED_AFTER_MS, _LOCK_KEPT_MS)
        state: LockState = self._store.run(_LOCK, [key], args).decode()
        return state


def think(match: Match, ask: Ask, budget: int, now: int) -> Move:
    """Returns the bot's move, which is well-formed but may be illegal.

    Raises Overrun if the bot takes too long. It uses SIGALRM, so call it only in the main thread.
    """
    decision = match.decisions.get(ask.seat)
    left = (decision.deadline - now) / 1000 if decision else THINK_SECONDS
    search = Search(budget, seconds=min(THINK_SECONDS * 3 / 4, left / 2))
    with _time_limit(THINK_SECONDS):
        move = answer(match, ask, search)
    return load_move(match.game, plain(move))


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raises Overrun after `seconds`. Restores the alarm with which RQ limits the whole job."""

    def interrupt(*_: object) -> None:
        raise Overrun

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
