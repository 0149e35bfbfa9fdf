"""Side streams: what is kept about a match without being part of its chain."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import orjson

from events.problem import no_such_match
from events.store.archive.whole_stream import ERASED
from events.store.event_store import MATCHES, EventStore, Topic
from events.store.keys import partition_of, stream_key
from events.store.outbox import TALK, OutboxEntry, outbox_key
from events.store.redis_store import Store
from events.store.repository import MOST_TRIES, too_busy
from events.store.scripts import Args, Script
from events.store.timers import lane_key
from games.shapes import Json

_NOTE = Script("events.store", "side_streams.lua")
_READ = Script("events.store", "side_streams_read.lua")
_REPLACE = Script("events.store", "side_streams_replace.lua")
_ABSENT = -1
_PAGE = 100


def notes_channel(match_id: str, topic: Topic) -> str:
    return f"{topic}:{match_id}"


def replaced_in(messages: Iterable[bytes]) -> list[int]:
    """Returns the numbers of the notes that these messages on a notes' channel say are replaced."""
    found = (re.fullmatch(rb"replaced:([1-9][0-9]{0,9})", each) for each in messages)
    return sorted(int(each[1]) for each in found if each)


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
        return self._write(match_id, _NOTE, keys, args) or None

    def replace(self, match_id: str, topic: Topic, notes: Iterable[Json]) -> None:
        """Stores each note in place of the one that has its `number`."""
        stored = {
            str(note["number"]): orjson.dumps({k: v for k, v in note.items() if k != "number"})
            for note in notes
        }
        keys = [stream_key(match_id, name) for name in (topic, "tally", MATCHES.log)]
        args = orjson.dumps(stored, default=bytes.decode), notes_channel(match_id, topic)
        self._write(match_id, _REPLACE, keys, args)

    def has_erasures(self, match_id: str) -> bool:
        """Whether the match is in Redis, and any of its notes has been replaced."""
        return bool(self._store.redis.hexists(stream_key(match_id, "tally"), ERASED))

    def _write(self, match_id: str, script: Script, keys: Sequence[str], args: Args) -> int:
        """Runs a script, after bringing the match back from the archive if it is there."""
        for _ in range(MOST_TRIES):
            if (reply := int(self._store.run(script, keys, args, confirmed=True))) != _ABSENT:
                return reply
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
