"""A subscriber for tests, and matches for it to hear of."""

from events.store.subscribers import Subscriber
from tests.matches import append, in_memory


def begun(referee):
    """A match in partition 0, which puts two entries in its outbox."""
    pending = in_memory(at=referee.store.clock.now())
    append(referee, pending)
    return pending.match


class Listener:
    """A subscriber that keeps what it is given, and raises for the streams in `failing`."""

    def __init__(self, referee, name="listener", failing=()):
        self.heard, self.failing = [], set(failing)
        self.subscriber = Subscriber(referee.store, name, self)

    def __call__(self, entry, place):
        if entry.stream_id in self.failing:
            raise KeyError("a hidden card")
        self.heard.append(entry)

    def news(self):
        self.heard = []
        self.subscriber.catch_up()
        return [(entry.stream_id, entry.type) for entry in self.heard]


def of(match):
    return [(match.id, "match.created"), (match.id, "match.started")]
