"""Side streams: what is kept about a match without being part of its chain."""

from typing import Literal

import orjson

from events.store.keys import stream_key
from events.store.redis_store import Store
from events.store.scripts import Script
from games.shapes import Json

Topic = Literal["refusals", "talk", "words", "looks"]

_PAGE = 100
_NOTE = Script("events.store", "side_streams.lua")


def notes_channel(match_id: str, topic: Topic) -> str:
    return f"{topic}:{match_id}"


class SideStreams:
    def __init__(self, store: Store) -> None:
        self._store = store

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
        args = (
            orjson.dumps(note),
            f"{topic}:{bucket}",
            most,
            notes_channel(match_id, topic),
            once or "",
        )
        return int(self._store.run(_NOTE, keys, args, confirmed=True)) or None

    def read(
        self, match_id: str, topic: Topic, after: int = 0, limit: int | None = None
    ) -> list[Json]:
        """Returns the notes whose numbers follow `after`, in order."""
        key, notes = stream_key(match_id, topic), list[Json]()
        while True:
            first = after + len(notes) + 1
            wanted = _PAGE if limit is None else min(_PAGE, limit - len(notes))
            entries = self._store.redis.xrange(key, first, "+", wanted)
            notes += [
                {"number": number, **orjson.loads(fields[b"note"])}
                for number, (_, fields) in enumerate(entries, first)
            ]
            if len(entries) < _PAGE or len(notes) == limit:
                return notes
            self._store.between_pages()
