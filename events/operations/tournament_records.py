"""Turns tournaments into a backup's records, and back. A record is one page of a log."""

from collections.abc import Iterator

import structlog

from events.match.state import UNREADABLE
from events.operations.backup_file import PAGE, cannot_back_up
from events.operations.errors import described
from events.store import Store
from events.store.archive import transfer
from events.store.archive.errors import Damaged
from events.store.archive.whole_stream import WholeStream
from events.store.keys import partition_of
from events.store.timers import lane_key
from events.store.tournaments import Tournaments, lists_of, timers_of
from events.tournament import Tournament
from games.shapes import Json

log = structlog.get_logger()


def read(store: Store) -> Iterator[Json]:
    """Yields the records of every tournament, whether it is in Redis or in the archive."""
    tournaments = Tournaments(store)
    for tournament_id in tournaments.ids():
        try:
            events = [event.decode() for event in tournaments.log.read_bytes(tournament_id)]
        except Damaged as error:
            raise cannot_back_up(error) from None
        for start in range(0, len(events), PAGE):
            page = {"events": events[start : start + PAGE], "last": start + PAGE >= len(events)}
            yield {"kind": "tournament", "id": tournament_id, **page}


class Pages:
    """Puts one tournament's records together again."""

    def __init__(self) -> None:
        self._events: list[bytes] = []

    def whole(self, record: Json) -> WholeStream | None:
        """Takes the next record. Returns the stream if that was its last."""
        self._events += [event.encode() for event in record["events"]]
        if not record["last"]:
            return None
        events, self._events = self._events, []
        return WholeStream(record["id"], events, {}, {})


class Restorer:
    """Puts every tournament into Redis. Its timer then takes one that is over to the archive."""

    def __init__(self, store: Store) -> None:
        self._log, self._pages = Tournaments(store).log, Pages()

    def add(self, record: Json) -> None:
        if (stream := self._pages.whole(record)) is None:
            return
        transfer.discard(self._log, stream.id)
        transfer.bring_back(self._log, stream, transfer.take_ticket(self._log, stream.id))
        partition, pipeline = partition_of(stream.id), self._log.store.redis.pipeline(False)
        pipeline.zrem(lane_key(partition, "archive"), stream.id)
        try:
            tournament = Tournament.replayed(stream.events())
        # One broken log must not cost all the others.
        except UNREADABLE as error:
            where = {"tournament": stream.id, **described(error)}
            log.error("A broken log is restored as it was, with no timers", **where)
        else:
            for lane, at in timers_of(tournament).items():
                if at is not None:
                    pipeline.zadd(lane_key(partition, lane), {stream.id: at})
            for key, place, is_in in lists_of(tournament, tournament.entrants):
                if is_in:
                    pipeline.zadd(key, {place: 0})
        pipeline.execute()
