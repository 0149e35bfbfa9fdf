"""The whole service's metrics, in Prometheus's form."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any, get_args

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from events.operations import liveness
from events.operations.metrics import BUCKETS, METRICS_KEY
from events.store import timers
from events.store.archive.errors import ArchiveError
from projections.history import archived_lists
from service.wiring import Hustings
from workers import backlog
from workers.queues import QueueName, WorkQueue

# Each with its label, and what it counts.
_COUNTERS = {
    "moves": ("by", "Moves appended."),
    "replies": ("status", "HTTP replies."),
    "bot_failures": ("error", "Bots' moves that were replaced by the default."),
    "match_events": ("type", "Matches created, started, finished, cancelled and disputed."),
    "seeks": ("step", "Seeks opened, matched, started, requeued, cancelled and expired."),
    "webhook_tries": ("outcome", "Webhook deliveries that were tried."),
    "consumer_failures": ("consumer", "Failed tries of the projector and of each subscriber."),
}
_HISTOGRAMS = {
    "request_seconds": ("operation", "Time to reply, or to record a held move. No long polls."),
    "projection_lag_seconds": ("", "From a match's latest event until it is projected."),
    "seek_wait_seconds": ("", "From a seek's opening until it is matched."),
    "timeout_lateness_seconds": ("", "From a deadline until its timeout is in the log."),
}


class Metrics(Collector):
    def __init__(self, hustings: Hustings) -> None:
        self._hustings = hustings

    def text(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        counted: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
        for field, value in sorted(self._hustings.store.redis.hgetall(METRICS_KEY).items()):
            name, label, part = field.decode().split("|")
            counted[name][label][part] = int(value)
        for name, (label, about) in _COUNTERS.items():
            counter = CounterMetricFamily(f"hustings_{name}", about, labels=[label])
            for value, parts in counted[name].items():
                counter.add_metric([value], parts[""])
            yield counter
        for name, (label, about) in _HISTOGRAMS.items():
            yield _histogram(name, label, about, counted[name])
        yield from self._gauges()
        yield from self._archive_gauges()

    def _gauges(self) -> Iterator[Metric]:
        hustings = self._hustings
        store, absent = hustings.store, liveness.absent(hustings.store)
        queues = {name: len(WorkQueue(name, hustings.queues)) for name in get_args(QueueName)}
        leased = backlog.read(store).waiting
        overdue = {lane: timers.overdue(store, lane) + leased.get(lane, 0) for lane in timers.LANES}
        # Without an archive nothing is ever due for it. A lease of this lane lapses as it waits.
        delay_ms = hustings.archive_schedule.after_ms
        overdue["archive"] = timers.overdue(store, "archive", delay_ms) if store.archive_url else 0
        up = {part: part not in absent for part in liveness.PARTS}
        yield _gauge("queue_depth", "Jobs in each RQ queue.", "queue", queues)
        yield _gauge("due_matches", "Matches that wait for room in a queue.", "lane", overdue)
        yield _gauge("part_up", "Whether each background part answers.", "part", up)
        aside = {each.consumer: each.count_set_aside() for each in hustings.retry_queues()}
        yield _gauge("set_aside", "Items on which a consumer keeps failing.", "consumer", aside)
        totals = {
            "open_streams": ("Open streams.", liveness.open_streams(store)),
            "pending_analyses": ("Analyses that are not done.", hustings.analyses.count_pending()),
            "open_seeks": ("Open seeks.", hustings.matchmaker.seeks.count_open()),
            "unprojected_matches": ("Matches that the lists lag.", hustings.projections.behind()),
        }
        for name, (about, total) in totals.items():
            yield GaugeMetricFamily(f"hustings_{name}", about, total)

    def _archive_gauges(self) -> Iterator[Metric]:
        store, up = self._hustings.store, False
        if not (store.archive_url and (lists := archived_lists(store))):
            return
        with suppress(ArchiveError):
            total, up = lists.total(), True
            yield GaugeMetricFamily("hustings_archived_matches", "Matches in the archive.", total)
        yield GaugeMetricFamily("hustings_archive_up", "Whether the archive answers.", up)
        damaged = store.archive.count_damaged()
        yield GaugeMetricFamily("hustings_damaged_matches", "Damaged rows found in it.", damaged)


def _gauge(name: str, about: str, label: str, values: Mapping[Any, int]) -> Metric:
    gauge = GaugeMetricFamily(f"hustings_{name}", about, labels=[label])
    for of, value in values.items():
        gauge.add_metric([str(of)], value)
    return gauge


def _histogram(name: str, label: str, about: str, counted: dict[str, dict[str, int]]) -> Metric:
    histogram = HistogramMetricFamily(f"hustings_{name}", about, labels=[label] if label else [])
    for value, parts in counted.items():
        counts = accumulate(parts.get(str(index), 0) for index in range(len(BUCKETS)))
        buckets = [(floatToGoString(bound), n) for bound, n in zip(BUCKETS, counts, strict=True)]  # type: ignore[no-untyped-call]
        histogram.add_metric([value] if label else [], buckets, parts.get("sum", 0) / 1e6)
    return histogram
