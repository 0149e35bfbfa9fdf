"""What `/health` checks."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field

from redis.cluster import RedisCluster

from events.operations import disks, heartbeat, liveness
from events.operations.migration import OUTDATED_LISTS
from events.proof.keyring import KeysUnusable
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS
from events.store.replicas import NotReplicated
from events.store.time_source import STEP_MS
from games.protocol import counted
from service import watch
from service.wiring import Hustings
from workers import backlog

# A frozen node must not hold up a load balancer for as long as it holds up one check.
_PATIENCE_SECONDS = 2.0


@dataclass
class Findings:
    """What is wrong. /health is public, so nothing here names a match, a host or a path."""

    # The parts that do not answer. With `redis` or `keys`, this server can take no moves.
    down: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def examine(hustings: Hustings) -> Findings:
    """Runs every check at once. One that cannot be run is itself a cause."""
    # Until their check says otherwise, no part is known to answer.
    found, store = Findings(down=list(liveness.PARTS)), hustings.store
    if cause := _why_no_moves(hustings):
        return Findings(["redis"], [cause])
    try:
        with suppress(*STORE_ERRORS):
            _ = hustings.keyring
    except KeysUnusable as error:
        return Findings(["keys"], [str(error)])

    def parts(_: Hustings) -> Iterator[str]:
        found.down = liveness.absent(store)
        found.warnings = store.warnings()
        if found.down:
            yield f"These parts do not answer: {', '.join(found.down)}."

    checks = {"background parts": parts, **CHECKS}
    threads = ThreadPoolExecutor(len(checks))
    running = {name: threads.submit(list, check(hustings)) for name, check in checks.items()}
    wait(running.values(), _PATIENCE_SECONDS)
    threads.shutdown(wait=False)
    for name, result in running.items():
        causes = [f"The check of the {name} could not be made."]
        with suppress(TimeoutError, *STORE_ERRORS):
            causes = result.result(timeout=0)
        found.causes += causes
    return found


def _why_no_moves(hustings: Hustings) -> str | None:
    """Returns why this server can take no move at all, or None if it can."""
    store = hustings.store
    try:
        if not isinstance(store.redis, RedisCluster):
            # A Redis that is full or read-only still answers reads.
            store.redis.set("proj:probe", 1, ex=1)
            store.confirm("proj:probe")
        elif len(heartbeat.unreplicated_partitions(store)) == len(store.partitions):
            return "No node of the cluster has enough replicas to confirm a write."
        elif len(heartbeat.failing_partitions(store)) == len(store.partitions):
            return "No node of the cluster takes writes."
    except NotReplicated:
        return "Redis has too few replicas keeping up to confirm a write."
    except STORE_ERRORS as error:
        disk = disks.cause_of(error, hustings.settings.data)
        return disk or "Redis does not answer, or takes no writes."
    return None


def _partitions(hustings: Hustings) -> Iterator[str]:
    unreplicated = heartbeat.unreplicated_partitions(hustings.store)
    others = [p for p in heartbeat.failing_partitions(hustings.store) if p not in unreplicated]
    for failing, cause in (
        (others, "slot or node takes no writes"),
        (unreplicated, "node has too few replicas keeping up"),
    ):
        if named := ", ".join(map(str, failing)):
            yield f"Matches wait in these partitions, whose {cause}: {named}."


def _queues(hustings: Hustings) -> Iterator[str]:
    if not hustings.queues_up():
        yield "The queues' Redis takes no writes, so bots and timeouts wait."
    for queue in backlog.read(hustings.store).stalled:
        yield f"No worker is taking jobs from the queue `{queue}`."


def _set_aside(hustings: Hustings) -> Iterator[str]:
    for queue in hustings.retry_queues():
        if total := queue.count_set_aside():
            items = counted(total, "item")
            yield f"`{queue.consumer}` keeps failing on {items}, which its log names."


def _clock(hustings: Hustings) -> Iterator[str]:
    if abs(offset_ms := hustings.store.clock.offset_ms) > STEP_MS:
        step = f"{abs(offset_ms) // 1000:,} s {'back' if offset_ms > 0 else 'ahead'}"
        yield f"Redis's clock has stepped {step}. Matches keep to the time from before the step."


def _newest_key(hustings: Hustings) -> Iterator[str]:
    if hustings.keyring.lacks_newest():
        yield "The newest signing key is not in this server's keys/, so it signs with an older one."


def _archive(hustings: Hustings) -> Iterator[str]:
    try:
        if not (archive := hustings.store.archive_if_any()):
            return
        archive.database.probe()
    except ArchiveError:
        yield "The archive cannot be used, so past matches get 503 and Redis's memory grows."
        return
    if failure := hustings.archive_schedule.failure():
        why = "disk is full" if failure.disk_full else "database takes no writes"
        yield f"The archive's {why}, so Redis's memory grows."
    if damaged := archive.count_damaged():
        yield f"The archive has {counted(damaged, 'damaged row')}, which the log names."


def _lists(hustings: Hustings) -> Iterator[str]:
    if hustings.store.redis.exists(OUTDATED_LISTS):
        yield "The lists are being rebuilt after an upgrade. Until then, new filters miss matches."


# Each check is a generator of causes for `degraded`.
CHECKS: dict[str, Callable[[Hustings], Iterator[str]]] = {
    "partitions": _partitions,
    "queues": _queues,
    "clock": _clock,
    "data folder": watch.folder_faults,
    "signing keys": _newest_key,
    "retries": _set_aside,
    "archive": _archive,
    "lists": _lists,
}
