"""Writes notifications: of rare events from the outbox, and of turns and offers from the feed."""

import threading
from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from events.event import Event
from events.match import Match
from events.store.event_store import MATCHES
from events.store.outbox import ALREADY_OVER, TALK, OutboxEntry, Place
from events.store.referee import Referee
from events.store.replicas import NotReplicated
from events.store.retry_queue import RetryQueue
from events.store.scripts import Script
from events.store.side_streams import SideStreams
from events.store.subscribers import Subscriber
from events.store.timers import lane_key
from events.store.wakeups import follow, resting
from workers.notifications import of_matches
from workers.notifications.store import Notifications

_CHANGES = Script("workers.notifications", "changes.lua")
_BATCH = 100
_LONGEST_REST_SECONDS = 0.4


class _Batch(NamedTuple):
    """The matches that changed between two counts of a partition's feed, and are not over."""

    since: int = -1
    until: int = -1
    matches: tuple[str, ...] = ()
    full: bool = False


class Notifier(Subscriber):
    """One thread follows both, so that a match's `turn` is between its `started` and `finished`."""

    def __init__(
        self,
        referee: Referee,
        notifications: Notifications,
        has_blocked: Callable[[str, str], bool],
    ) -> None:
        super().__init__(referee.store, "notifications", self._tell_of_entry)
        # The matches whose turns could not be announced.
        self.turn_retries = RetryQueue(referee.store, "turn-notifications")
        self._referee, self._notifications, self._has_blocked = referee, notifications, has_blocked
        self._side_streams = SideStreams(referee.store)
        # The latest `seq` of each match that the outbox has named in this round.
        self._told_of: dict[str, int] = {}

    def run(self, stop: threading.Event) -> None:
        rounds = resting(self.catch_up, stop, _LONGEST_REST_SECONDS)
        follow(self._store, "feed", self.retries.consumer, rounds, stop)

    def catch_up(self, partitions: Iterable[int] | None = None) -> None:
        """Announces what is new in these partitions, or in all, and what is due to be retried."""
        retries = self.turn_retries
        if due := self._store.breakers.attempt(retries.consumer, retries.due, list[str]()):
            for match_id in self._announce(due, self._store.partitions):
                retries.succeeded(match_id)
        named = list(partitions or self._store.partitions)
        batches = self._next_batches(dict.fromkeys(named, _Batch()))
        while named:
            self._announce([each for batch in batches.values() for each in batch.matches], named)
            # What came in meanwhile has sent a wake-up, and can wait for the next round.
            following = self._next_batches(batches) if batches else {}
            batches = {p: batch for p, batch in following.items() if batches[p].full}
            named = list(batches)

    def _announce(self, match_ids: list[str], partitions: Iterable[int]) -> list[str]:
        """Announces the outbox's news, then the matches' turns. Returns those that did not fail."""
        # Loaded first, so that the outbox has every entry that comes before these turns.
        loaded: list[Match] = []
        tails = self._referee.tails(match_ids)
        for match_id in match_ids:
            self._attempt(match_id, self._load_into, loaded, match_id, tails.get(match_id))
        self._told_of.clear()
        super().catch_up(partitions)
        # A match that has moved on is in the feed again.
        current = [match for match in loaded if match.seq >= self._told_of.get(match.id, 0)]
        try:
            self._tell_of_turns(current)
        except NotReplicated:
            raise
        except Exception:
            return [m.id for m in current if self._attempt(m.id, self._tell_of_turns, [m])]
        return [match.id for match in loaded]

    def _load_into(self, loaded: list[Match], match_id: str, tail: list[Event] | None) -> None:
        loaded.append(self._referee.confirmed(self._referee.load(match_id, tail)))

    def _tell_of_turns(self, matches: list[Match]) -> None:
        self._notifications.add(chain.from_iterable(map(of_matches.for_open_questions, matches)))

    def _attempt(self, match_id: str, step: Callable[..., None], *args: object) -> bool:
        try:
            step(*args)
        except NotReplicated:
            raise
        except Exception as error:
            if self._referee.log.is_lost(match_id, error):
                self.turn_retries.succeeded(match_id)
                return False
            # If Redis is the cause this raises too, and the feed's cursor stays where it is.
            self.turn_retries.failed(match_id, error)
            return False
        return True

    def _tell_of_entry(self, entry: OutboxEntry, _: Place) -> None:
        if entry.kind == TALK:
            self._tell_of_message(entry.stream_id, entry.seq)
        elif entry.kind == MATCHES.name and entry.type != ALREADY_OVER:
            match = self._referee.after_entry(entry)
            [event] = self._referee.log.read(match.id, entry.seq, entry.seq)
            self._notifications.add(of_matches.for_event(match, event))
            self._told_of[match.id] = entry.seq

    def _tell_of_message(self, match_id: str, number: int) -> None:
        for message in self._side_streams.read(match_id, "talk", number - 1, 1):
            sender = message["player"]
            notices = of_matches.for_message(self._referee.load(match_id), number, sender)
            self._notifications.add(n for n in notices if not self._has_blocked(n.player, sender))

    def _next_batches(self, done: dict[int, _Batch]) -> dict[int, _Batch]:
        """Marks these batches as announced, and returns the next of each partition that has one."""
        calls = {}
        for partition, batch in done.items():
            feed = MATCHES.feed_key(partition)
            keys = [feed, f"{feed}:announced", lane_key(partition, "archive")]
            calls[partition] = keys, [batch.since, batch.until, _BATCH]
        replies = self._store.breakers.read_confirmed(_CHANGES, calls, lambda reply: reply[2])
        return {
            partition: _Batch(int(at), int(until), tuple(map(bytes.decode, live)), count == _BATCH)
            for partition, (at, until, count, live) in replies.items()
        }
