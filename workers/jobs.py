"""The jobs. Each does whatever is due in its matches now, so a late or repeated one is harmless."""

from collections.abc import Callable
from functools import partial

import redis
import structlog

from events.commands.timeouts import expire_match, take_timeouts
from events.operations.errors import described
from events.store.referee import Referee
from events.store.timers import Leases
from workers.bots.turns import BotTurns

log = structlog.get_logger()


class Jobs:
    """The jobs that the dispatcher can queue. A worker runs whichever its queue brings."""

    def __init__(self, referee: Referee, search_budget: int) -> None:
        self._referee = referee
        self._turns = BotTurns(referee, search_budget)
        self.by_name: dict[str, Callable[..., None]] = {
            "timeouts": self.timeouts,
            "expiry": self.expiry,
            "bots": self.bots,
        }

    def timeouts(self, leases: Leases) -> None:
        _each(leases, partial(take_timeouts, self._referee))

    def expiry(self, leases: Leases) -> None:
        _each(leases, lambda match_id, _: expire_match(self._referee, match_id))

    def bots(self, leases: Leases, run_ms: int) -> None:
        _each(leases, partial(self._turns.take, run_ms=run_ms))


def _each(leases: Leases, attend: Callable[[str, int], None]) -> None:
    """Runs a job on each match. It never retries: what is left undone is leased again."""
    for match_id, leased_at in leases.items():
        try:
            attend(match_id, leased_at)
        except (redis.ConnectionError, redis.TimeoutError) as error:
            log.warning("job cannot reach Redis", match=match_id, error=str(error))
            return
        except Exception as error:
            log.error("job failed", match=match_id, **described(error))
