"""The jobs. Each does whatever is due in its matches now, so a late or repeated one is harmless."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import redis
import structlog

from events.commands.timeouts import expire_match, take_timeouts
from events.commands.tournaments import TournamentCommands
from events.operations import heartbeat
from events.problem import Problem
from events.store.connections import STORE_ERRORS
from events.store.keys import partition_of
from events.store.referee import Referee
from events.store.timers import Lane, Leases
from workers.bots.turns import BotTurns
from workers.failing_jobs import FailingJobs

# Yields the Redis keys without which a player cannot send a request.
AccountKeys = Callable[[str], Iterable[str]]

log = structlog.get_logger()


class Jobs:
    """The jobs on matches: their timeouts, their expiry and their bots' turns."""

    def __init__(
        self, referee: Referee, search_budget: int, account_keys: AccountKeys = lambda _: ()
    ) -> None:
        self._referee, self._account_keys = referee, account_keys
        self._turns = BotTurns(referee, search_budget)
        self._failing = FailingJobs(referee.log)
        self.by_name: dict[str, Callable[..., None]] = {
            "timeouts": self.timeouts,
            "expiry": self.expiry,
            "bots": self.bots,
        }

    def timeouts(self, leases: Leases) -> None:
        def take(match_id: str, leased_at: int) -> None:
            if not self._is_cut_off(match_id):
                take_timeouts(self._referee, match_id, leased_at)

        _each(self._failing, leases, ("timeouts",), take)

    def expiry(self, leases: Leases) -> None:
        _each(
            self._failing,
            leases,
            ("expiry",),
            lambda match_id, _: expire_match(self._referee, match_id),
        )

    def bots(self, leases: Leases, run_ms: int) -> None:
        _each(
            self._failing, leases, ("bots", "bots-alone"), partial(self._turns.take, run_ms=run_ms)
        )

    def _is_cut_off(self, match_id: str) -> bool:
        """Whether a partial outage may be keeping anyone whom the match awaits from acting."""
        store = self._referee.store
        down = heartbeat.partial_outage(store, partition_of(match_id))
        if down is None:
            return False
        match = self._referee.load(match_id)
        players = [match.seats[seat].player for seat in match.decisions]
        if match.status == "waiting" or None in players:
            return True
        keys = (key for player in players for key in self._account_keys(str(player)))
        return bool(down) and any(store.redis.get_node_from_key(key) in down for key in keys)


def tournaments(commands: TournamentCommands, failing: FailingJobs, leases: Leases) -> None:
    """The job that starts tournaments, pairs their rounds and updates their matches."""
    _each(failing, leases, ("tournaments",), lambda id_, _: commands.do_what_is_due(id_))


def _each(
    failing: FailingJobs,
    leases: Leases,
    lanes: tuple[Lane, ...],
    run_one: Callable[[str, int], None],
) -> None:
    """Runs a job on each stream. It never retries: what is left undone is leased again."""
    unusable: set[int] = set()
    for match_id, leased_at in leases.items():
        if partition_of(match_id) in unusable:
            continue
        try:
            run_one(match_id, leased_at)
        except Exception as error:
            if _will_pass(error):
                log.warning("job cannot use Redis", match=match_id, error=str(error))
                unusable.add(partition_of(match_id))
            else:
                with suppress(*STORE_ERRORS):
                    failing.add(match_id, lanes, error)


def _will_pass(error: Exception) -> bool:
    """Whether an error comes from the state of Redis, and not from this one match."""
    if isinstance(error, Problem):
        return error.code == "unavailable"
    if type(error) is redis.ResponseError:
        return not str(error).startswith("WRONGTYPE")
    return isinstance(error, STORE_ERRORS)
