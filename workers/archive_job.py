"""The job that archives matches, and what is done when it fails."""

from contextlib import suppress

import structlog

from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS
from events.store.timers import Leases
from workers.archive_schedule import ArchiveSchedule
from workers.archiver import Archiver
from workers.failing_jobs import FailingJobs

log = structlog.get_logger()


def archive(
    archiver: Archiver, schedule: ArchiveSchedule, failing: FailingJobs, leases: Leases
) -> None:
    """Archives the leased matches. It never retries: what is left undone is leased again."""
    try:
        if (delay_ms := schedule.delay_ms()) is None:
            return
        for match_id, error in archiver.archive(leases).failed.items():
            failing.add(match_id, ("archive",), error, delay_ms)
        schedule.succeeded()
    except ArchiveError as error:
        log.error("matches cannot be archived", cause=error.cause)
        with suppress(*STORE_ERRORS):
            schedule.failed(error)
    except STORE_ERRORS as error:
        log.warning("job cannot use Redis", error=str(error))
