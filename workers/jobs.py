"""A job names matches and does what is due in them now, so one run twice or late does nothing."""

from collections.abc import Callable
from functools import partial

import redis
import structlog

from events.commands.timeouts import take_timeouts
from events.store.referee import Referee
from workers.bots.turns import BotTurns
from workers.failures import described
from workers.queues import Leases

log = structlog.get_logger()


class Jobs:
    """Each method is the job of the queue with its name."""

    def __init__(self, referee: Referee, search_budget: int) -> None:
        self._referee = referee
        self._turns = BotTurns(referee, search_budget)

    def timeouts(self, leases: Leases) -> None:
        _each(leases, partial(take_timeouts, self._referee))

    def bots(self, leases: Leases, run_ms: int) -> None:
        _each(leases, partial(self._turns.take, run_ms=run_ms))


def _each(leases: Leases, attend: Callable[[str, int], None]) -> None:
    """Whatever is left undone is leased again, so nothing is tried twice here."""
    for match_id, leased_at in leases.items():
        try:
            attend(match_id, leased_at)
        except (redis.ConnectionError, redis.TimeoutError) as error:
            log.warning("job cannot reach Redis", match=match_id, error=str(error))
            return
        except Exception as error:
            log.error("job failed", match=match_id, **described(error))
