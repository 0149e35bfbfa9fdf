"""Runs timers in the test's own process, on a manual clock."""

from events.store import timers
from workers.dispatcher import ROUTES
from workers.jobs import Jobs


def run_timers(referee, until):
    """Serves until that time, and then leases and runs the deadlines that are due."""
    store, jobs = referee.store, Jobs(referee, search_budget=1)
    store.clock.serve_until(store, until)
    for lane in timers.DEADLINE_LANES:
        jobs.by_name[ROUTES[lane].job](timers.lease(store, store.partitions, lane, 100).leases)
