"""The parts that run beside the web server, each in a process of its own."""

import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

from events.operations.liveness import Part, present
from projections.rebuild import rebuild_if_outdated
from service.local import allow_open_files, parts
from service.wiring import Hustings
from workers import archive_job, jobs
from workers.dispatcher import Archiving, Dispatcher
from workers.failing_jobs import FailingJobs
from workers.jobs import Jobs
from workers.webhooks.dispatching import IDLE_SECONDS, dispatch_webhooks
from workers.worker import work

# Runs until its event is set.
Loop = Callable[[threading.Event], None]


def run(hustings: Hustings, part: Part, *, with_webhooks: bool = False) -> None:
    """Runs one part until SIGTERM or SIGINT. `with_webhooks` is as for `parts.run`."""
    store, stop, queue_url = hustings.store, hustings.stop, hustings.settings.queue_url
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with present(store, part):
        if part == "projector":
            followers = [hustings.projector.run, *(each.run for each in hustings.subscribers)]
            _run_together(
                [*followers, hustings.rater.run, partial(rebuild_if_outdated, store)], stop
            )
        elif part == "dispatcher":
            _run_together(_dispatcher_loops(hustings, with_webhooks), stop)
        elif part == "analysis":
            work(part, {"analysis": hustings.analyses.run_next}, queue_url, stop)
        elif part == "webhooks":
            work(part, {"webhooks": partial(_send_webhooks, hustings)}, queue_url, stop)
        else:
            work(part, _match_jobs(hustings), queue_url, stop)


def _run_together(loops: Sequence[Loop], stop: threading.Event) -> None:
    """Runs each in a thread. If one dies, so does the process."""
    with ThreadPoolExecutor(len(loops)) as threads:
        ended = next(as_completed([threads.submit(loop, stop) for loop in loops]))
        stop.set()
        ended.result()


def _dispatcher_loops(hustings: Hustings, with_webhooks: bool) -> list[Loop]:
    """Returns the dispatcher's own loops, and one for each worker that it keeps as a child."""
    store, settings = hustings.store, hustings.settings
    archiving = Archiving(hustings.archive_schedule, hustings.archiver)
    dispatcher = Dispatcher(store, settings.queue_url, archiving)
    needed = {
        "webhooks": lambda: with_webhooks,
        "analysis": lambda: "analysis" in dispatcher.queues_needed,
    }
    keepers = [partial(parts.keep_child, part, settings, when) for part, when in needed.items()]
    return [dispatcher.run, partial(dispatch_webhooks, store, settings.queue_url), *keepers]


def _match_jobs(hustings: Hustings) -> dict[str, Callable[..., None]]:
    referee, archiving = hustings.referee, (hustings.archiver, hustings.archive_schedule)
    of_matches = Jobs(referee, hustings.settings.search_budget, hustings.tokens.keys_of)
    archive = partial(archive_job.archive, *archiving, FailingJobs(referee.log))
    failing = FailingJobs(hustings.tournaments.log)
    return of_matches.by_name | {
        "archive": archive,
        "clean-ups": hustings.clean_ups.run_due,
        "tournaments": partial(jobs.tournaments, hustings.tournament_commands, failing),
        "seeks": hustings.matchmaker.run_due,
    }


def _send_webhooks(hustings: Hustings) -> None:
    # The HTTP client is slow to import, and many services have no webhook.
    from workers.webhooks.sender import MOST_AT_ONCE, Sender

    allow_open_files(2 * MOST_AT_ONCE)
    sender = Sender(hustings.store, hustings.accounts.names, hustings.settings.webhook_networks)
    sender.send_due(hustings.stop, IDLE_SECONDS)
