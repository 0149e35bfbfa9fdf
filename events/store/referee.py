"""The repository of matches."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from events.event import Event
from events.match import Match, fork, schedule, seating
from events.match.event_types.base import seat_of
from events.match.pending_events import PendingEvents
from events.match.position import Step
from events.match.terms import DAY_SECONDS, Terms
from events.problem import Problem, no_such_match
from events.store.event_store import MATCHES, Change, EventStore, Guard
from events.store.outbox import OutboxEntry
from events.store.redis_store import Store
from events.store.repository import CACHED_STATES, Recorded, Repository
from events.store.senders import Sender
from events.store.timers import Lane

Command = Callable[[PendingEvents], Guard | None]
WAITING_SECONDS = 30 * DAY_SECONDS


class Referee(Repository[Match, PendingEvents]):
    """Loads matches and appends to them. The rest of the service uses `events.commands`."""

    def __init__(
        self, store: Store, cached: int = CACHED_STATES, waiting_seconds: int = WAITING_SECONDS
    ) -> None:
        """`waiting_seconds` is how long a match with no `join_by` may wait for its players."""
        super().__init__(EventStore(store, MATCHES), cached)
        self._waiting_ms = 1000 * waiting_seconds

    def create(
        self, match_id: str, terms: Terms, *, new_id: bool = False, history: Sequence[Step] = ()
    ) -> Recorded[Match]:
        """Creates a match, or a fork with its `history`. If the id is taken, returns that match."""
        convene = partial(fork.convene, history=history) if terms.fork_of else seating.convene
        return self.start(Match(match_id, terms), convene, new_id=new_id)

    def change(self, pending: PendingEvents) -> Change:
        match_id = pending.match.id
        outbox = [
            OutboxEntry(MATCHES.name, match_id, event["seq"], event["hash"], event["type"], status)
            for event, status in pending.announced
        ]
        timers, turns = _timers(pending, self._waiting_ms), _turn_channels(pending.match)
        return Change(match_id, pending.events, timers, outbox, _sender(pending), turns)

    def _replayed(self, events: Iterable[Event]) -> Match:
        return Match.replayed(events)

    def _begin(self, state: Match, now: int) -> PendingEvents:
        return PendingEvents(state, now)

    def _not_found(self) -> Problem:
        return no_such_match()


def bot_lane(match: Match) -> Lane:
    """Returns the lane for a match's bots. Those that a person is waiting for go first."""
    return "bots" if schedule.has_people(match) else "bots-alone"


def turn_channel(match_id: str, player: str | None) -> str:
    """Returns the channel for appends that leave the player something to answer.

    With no player, it is for appends that leave the match waiting or over.
    """
    return f"turn:{match_id}:{player or ''}"


def _turn_channels(match: Match) -> list[str]:
    if match.status != "playing":
        return [turn_channel(match.id, None)]
    return [turn_channel(match.id, player) for player in schedule.awaited_players(match)]


def _sender(pending: PendingEvents) -> Sender | None:
    if pending.sent_with is None:
        return None
    sent = pending.events[0]
    return Sender(seat_of(sent), sent["seq"], len(pending.match.restores), pending.sent_with)


def _timers(pending: PendingEvents, waiting_ms: int) -> dict[Lane, int | None]:
    """Returns when the match next needs a worker, in every lane."""
    match = pending.match
    timers: dict[Lane, int | None] = {
        "timeouts": schedule.next_deadline(match),
        "bots": None,
        "bots-alone": None,
        "expiry": None,
        "archive": pending.at if match.over else None,
    }
    if match.status == "waiting" and match.join_by is None:
        timers["expiry"] = pending.at + waiting_ms
    if tasks := schedule.bot_tasks(match):
        due = min(task.at for task in tasks)
        timers[bot_lane(match)] = due if due > pending.at else pending.at + pending.hold_bots_ms
    return timers
