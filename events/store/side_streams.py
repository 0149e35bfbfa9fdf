"""Side streams: what is kept about a match without being part of its chain."""

from collections.abc import Iterator
from itertools import islice

import orjson

from events.problem import no_such_match
from events.store.event_store import MATCHES, EventStore, Topic
from events.store.keys import partition_of, stream_key
from events.store.outbox import TALK, OutboxEntry, outbox_key
from events.store.redis_store import Store
from events.store.repository import MOST_TRIES, too_busy
from events.store.scripts import Script
from events.store.timers import lane_key
from games.shapes import Json

_NOTE = Script("events.store", "side_streams.lua")
_READ = Script("events.store", "side_streams_read.lua")
_ABSENT = -1
_PAGE = 100


def notes_channel(match_id: str, topic: Topic) -> str:
    return f"{topic}:{match_id}"


class SideStreams:
    def __init__(self, store: Store) -> None:
        self._store, self._log = store, EventStore(store, MATCHES)

    def add(
        self,
        match_id: str,
        topic: Topic,
        note: Json,
        bucket: str,
        most: int,
        once: str | None = None,
    ) -> int | None:
        """The note's number, or None if its bucket already holds `most`.

        A note with the same `once` as an earlier one is not added, and gets that one's number.
        """
        keys = [stream_key(match_id, topic), stream_key(match_id, "tally")]
        keys += [MATCHES.log_key(match_id), lane_key(partition_of(match_id), "archive")]
        args: list[str | bytes | int] = [
            orjson.dumps(note),
            f"{topic}:{bucket}",
            most,
            notes_channel(match_id, topic),
            once or "",
            match_id,
        ]
        if topic == TALK:
            keys.append(outbox_key(partition_of(match_id)))
            args += [OutboxEntry(TALK, match_id, 0, "", TALK, "").stored(), partition_of(match_id)]
        for _ in range(MOST_TRIES):
            if (number := int(self._store.run(_NOTE, keys, args, confirmed=True))) != _ABSENT:
                return number or None
            if not self._log.bring_back(match_id):
                raise no_such_match()
        raise too_busy()

    def read(
        self, match_id: str, topic: Topic, after: int = 0, limit: int | None = None
    ) -> list[Json]:
        """Returns the notes whose numbers follow `after`, in order."""
        notes = islice(self._stored(match_id, topic, after), limit)
        return [{"number": n, **orjson.loads(note)} for n, note in enumerate(notes, after + 1)]

    def _stored(self, match_id: str, topic: Topic, after: int) -> Iterator[bytes]:
        keys = [MATCHES.log_key(match_id), stream_key(match_id, topic)]
        while (page := self._store.run(_READ, keys, [after + 1, _PAGE])) is not None:
            yield from page
            if len(page) < _PAGE:
                return
            after += _PAGE
            self._store.between_pages()
        if archived := self._log.archived(match_id):
            yield from self._log.in_pages(archived.side_streams.get(topic, [])[after:])
