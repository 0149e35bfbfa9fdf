"""Server-sent events. A stream holds a cursor, not a queue, so a slow reader costs nothing."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Protocol

import orjson

from events.fields import MatchId, Seq
from events.match import Match
from events.match.state import OVER, Status
from events.problem import Problem
from events.store import Store
from events.store.connections import STORE_ERRORS
from events.store.event_store import MATCHES, Topic
from events.store.side_streams import notes_channel, replaced_in
from games.shapes import Json
from projections import inbox, views
from projections.history import History
from projections.view_types import ServedEvent, View
from projections.viewer import Viewer
from service.accounts.tokens import Caller, acting, revoked_channel, serving
from service.http import pacing
from service.http.limits import StreamLease
from service.live.wakeups import ANYTHING
from service.pages import InboxList
from service.wiring import Hustings
from workers.notifications.keys import notifications_channel

# Each stream picks its own pace in this range, so that thousands do not wake together.
KEEP_ALIVE_SECONDS = (7.0, 9.5)
_EVENTS_AT_ONCE = 200
_RESYNC_SECONDS = 60
_NOTES: dict[Topic, str] = {"talk": "talk", "looks": "look"}


@dataclass
class Update:
    """The data of an `update` in a match's stream."""

    events: Annotated[list[ServedEvent], "All since the last update. None in a new stream's first."]
    view: Annotated[View, "The match after them."]


@dataclass
class InboxChange:
    """The data of a `match` in /v1/me/stream."""

    match: MatchId
    seq: Seq
    status: Status
    items: Annotated[list[inbox.InboxItem], "All that now waits for you in this match."]


class Source(Protocol):
    channels: list[str]

    def news(self, hints: set[bytes]) -> Iterator[bytes]: ...


def flow(
    hustings: Hustings,
    source: Source,
    caller: Caller | None,
    lease: StreamLease,
    meter: pacing.Meter | None = None,
) -> Iterator[bytes]:
    """Yields a stream's bytes, until the token is revoked, the service stops or Redis fails."""
    channels = source.channels + ([revoked_channel(caller.token_id)] if caller else [])
    pace, quiet_until = random.uniform(*KEEP_ALIVE_SECONDS), 0.0
    with hustings.wakeups.watching(*channels) as flag:
        hustings.streams.open += 1
        pacing.current.set(meter)
        try:
            while not hustings.stop.is_set():
                pacing.pause()
                serving.set(caller)
                hints = flag.take()
                if caller and not hustings.tokens.holds(caller):
                    return
                if caller:
                    hustings.tokens.note_use(caller)
                yield from source.news(hints)
                if time.monotonic() >= quiet_until:
                    yield b": keep-alive\n\n"
                    quiet_until = time.monotonic() + pace
                    lease.renew()
                pacing.settle()
                flag.wait(max(0.0, quiet_until - time.monotonic()))
        except (*STORE_ERRORS, Problem):
            return
        finally:
            hustings.streams.open -= 1
            pacing.settle()
            pacing.current.set(None)


def message(name: str, data: object, seq: int | None = None) -> bytes:
    place = b"" if seq is None else b"id: %d\n" % seq
    return b"event: %s\n%sdata: %s\n\n" % (name.encode(), place, orjson.dumps(data))


class MatchSource:
    """`after` is the last event that the client has, or None to start at the head."""

    def __init__(
        self,
        hustings: Hustings,
        match_id: str,
        caller: Caller | None,
        wanted: Viewer | None,
        after: int | None,
    ) -> None:
        self.channels = [MATCHES.channel(match_id), *(notes_channel(match_id, t) for t in _NOTES)]
        self._hustings, self._id, self._caller, self._wanted = hustings, match_id, caller, wanted
        head, *self._notes = self._lengths()
        # A cursor past the head is from before a restore.
        self._seq = after if after is not None and after <= head else None
        # While the stream catches up: the match as of the last event sent.
        self._behind: Match | None = None

    def news(self, hints: set[bytes]) -> Iterator[bytes]:
        head, *notes = self._lengths()
        if self._seq is not None and head < self._seq:
            self._seq = None  # a failover has lost an event that was sent but not confirmed
        self._notes = list(map(min, self._notes, notes))
        unsent = 1 if self._seq is None else head - self._seq
        for sent in range(0, unsent, _EVENTS_AT_ONCE):
            if sent:
                pacing.pause()
            yield self._update()
        for place, (topic, name) in enumerate(_NOTES.items()):
            if self._notes[place] < notes[place]:
                added = self._hustings.side_streams.read(self._id, topic, self._notes[place])
                self._notes[place] += len(added)
                yield from self._notes_as(name, added)
        for number in replaced_in(hints):
            removed = self._hustings.side_streams.read(self._id, "talk", number - 1, 1)
            yield from self._notes_as("removed", removed)

    def _notes_as(self, name: str, notes: list[Json]) -> Iterator[bytes]:
        if name != "look" and self._caller:
            notes = self._hustings.blocks.heard_by(self._caller.player, notes)
        if notes:
            yield b"".join(message(name, note) for note in self._hustings.presenter.named(notes))

    def _update(self) -> bytes:
        hustings, player = self._hustings, self._caller.player if self._caller else None
        look = hustings.reader.look(self._id, player, self._wanted)
        match, first = look.match, (look.match.seq if self._seq is None else self._seq) + 1
        last = min(match.seq, first + _EVENTS_AT_ONCE - 1)
        unsent = list(hustings.referee.log.read(self._id, first, last))
        if last == match.seq:
            self._behind = None
        elif self._behind is None:
            match = self._behind = hustings.referee.replay(self._id, last)
        else:
            match = self._behind
            for event in unsent:
                match.apply(event)
        events = hustings.presenter.events(look, unsent)
        view = hustings.presenter.view(views.view(match, look.viewer), acting(self._caller))
        self._seq = match.seq
        return message("update", Update(events, view), match.seq)

    def _lengths(self) -> list[int]:
        return self._hustings.referee.log.lengths(self._id, _NOTES)


class InboxSource:
    """A player's matches and notifications. `after` is the client's last notification, if any.

    It reads the matches that wake-ups name, and all of them periodically or after a lost one.
    """

    def __init__(self, hustings: Hustings, player: str, after: int | None = None) -> None:
        self.channels = [inbox.channel(player), notifications_channel(player)]
        self._notifications = hustings.notifications
        self._after = self._notifications.latest(player) if after is None else after
        self._projections, self._player = hustings.projections, player
        self._presenter = hustings.presenter
        self._sent: dict[str, int] = {}
        self._over: set[str] = set()
        self._synced = -math.inf

    def news(self, hints: set[bytes]) -> Iterator[bytes]:
        yield from self._changes(hints)
        while True:
            found = self._notifications.read(self._player, self._after, _EVENTS_AT_ONCE)
            self._after = found.last
            if found.items:
                yield b"".join(message("notification", each, each["id"]) for each in found.items)
            if not found.more:
                return
            pacing.pause()

    def _changes(self, hints: set[bytes]) -> Iterator[bytes]:
        first, matches = (
            self._synced == -math.inf,
            set(filter(Store.is_match_id, (h.decode(errors="replace") for h in hints))),
        )
        if ANYTHING in hints or time.monotonic() - self._synced > _RESYNC_SECONDS:
            self._synced = time.monotonic() + random.uniform(0, _RESYNC_SECONDS)
            self._sent = {
                match: seq for match, seq in self._sent.items() if match not in self._over
            }
            self._over.clear()
            filed = (
                self._projections.filed(f"{scope}:{self._player}") for scope in ("inbox", "live")
            )
            matches = matches.union(self._sent, *filed)
        rows = History(self._projections).rows(list(matches)) if matches else []
        changes = [change for row in rows if (change := self._change(row))]
        if first:
            items = sorted((item for each in changes for item in each.items), key=inbox.place_of)
            # An id with no event gives a new stream a place from which to resume.
            yield message("inbox", InboxList(items)) + b"id: %d\n\n" % self._after
        elif changes:
            yield b"".join(message("match", change) for change in changes)

    def _change(self, row: Json) -> InboxChange | None:
        match, seq, status = (row["summary"][name] for name in ("id", "seq", "status"))
        if seq <= self._sent.get(match, 0):
            return None
        self._sent[match] = seq
        if status in OVER:
            self._over.add(match)
        items = self._presenter.inbox(inbox.items_in(row, self._player))
        return InboxChange(match, seq, status, items)
