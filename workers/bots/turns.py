"""Plays a short run of moves for a match's bots and departed seats."""

import time
from dataclasses import dataclass

import structlog

from events.commands.bot_moves import Unplayable, play_bot_move
from events.match import Match, schedule
from events.match.schedule import BotTask
from events.operations.errors import described
from events.store.referee import Referee
from events.store.timers import LEASE_MS
from games.protocol import Move
from workers.bots.runner import Overrun, TaskLocks, think

log = structlog.get_logger()


@dataclass
class _Run:
    """One job's work on one match."""

    match: Match
    leased_at: int
    ends: float
    over: bool = False
    # Set once an offer has proved unanswerable. It lapses if play goes on.
    skips_offers: bool = False


class BotTurns:
    def __init__(self, referee: Referee, search_budget: int) -> None:
        self._referee = referee
        self._budget = search_budget
        self._locks = TaskLocks(referee.store)

    def take(self, match_id: str, leased_at: int, run_ms: int) -> None:
        """Plays at least one move, if one is due, and goes on for about `run_ms`."""
        run = _Run(self._referee.load(match_id), leased_at, time.monotonic() + run_ms / 1000)
        while not run.over and (task := self._next_task(run)):
            if run.match.seats[task.ask.seat].is_playing_bot:
                self._bot_move(run, task)
            else:
                self._default_move(run, task)

    def _next_task(self, run: _Run) -> BotTask | None:
        now = max(self._referee.store.clock.now(), run.leased_at, run.match.at)
        ready = (task for task in schedule.bot_tasks(run.match) if task.at <= now)
        return next((task for task in ready if task.decision or not run.skips_offers), None)

    def _bot_move(self, run: _Run, task: BotTask) -> None:
        lock = self._locks.acquire(run.match, task)
        if lock == "taken":
            run.over = True
            return
        if lock == "abandoned":
            self._replace_failed_move(run, task, {"error": "WorkerLost"})
            return
        try:
            move = think(run.match, task.ask, self._budget, self._referee.store.clock.now())
        except (Exception, Overrun, SystemExit) as error:
            self._replace_failed_move(run, task, described(error))
            return
        try:
            self._submit(run, task, move)
        except Unplayable as refused:
            if refused.seq == run.match.seq:
                self._replace_failed_move(run, task, described(refused.__cause__ or refused))
            else:
                # The position moved while the bot thought, so it thinks again.
                run.match = self._referee.load(run.match.id)

    def _replace_failed_move(self, run: _Run, task: BotTask, failure: dict[str, str]) -> None:
        seat = task.ask.seat
        place = {"match": run.match.id, "seat": seat, "decision": task.decision}
        log.error("bot failed", **place, bot=run.match.seats[seat].plan.level, **failure)
        self._referee.store.metrics.count("bot_failures", failure["error"])
        self._default_move(run, task)

    def _default_move(self, run: _Run, task: BotTask) -> None:
        try:
            self._submit(run, task, None)
        except Unplayable as refused:
            if task.decision:
                raise (refused.__cause__ or refused) from None
            run.skips_offers = True

    def _submit(self, run: _Run, task: BotTask, move: Move | None) -> None:
        """Plays a move, or else the default, if the task is still open."""
        last = time.monotonic() >= run.ends
        # After the last move, whichever worker is free may go on with the match at once.
        recorded = play_bot_move(self._referee, run.match.id, task, move, 0 if last else LEASE_MS)
        run.match, run.over = recorded.head, last and bool(recorded.events)
