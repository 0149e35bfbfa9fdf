"""A subscriber that counts matches for the metrics."""

from events.operations.metrics import MetricsBuffer
from events.store.event_store import MATCHES
from events.store.outbox import ALREADY_OVER, OutboxEntry, Place


def count_match_event(metrics: MetricsBuffer, entry: OutboxEntry, place: Place) -> None:
    """Counts a creation, start, end or dispute. A crash may count one twice, or lose it."""
    if entry.kind != MATCHES.name or entry.type == ALREADY_OVER:
        return
    ends = entry.status == "finished" and not entry.type.startswith("dispute.")
    metrics.count("match_events", "match.finished" if ends else entry.type)
