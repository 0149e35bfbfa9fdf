"""A tournament's log as a file that can be checked with no server."""

from collections.abc import Iterator, Mapping

import orjson

from events.event import Event, canonical
from events.proof import receipts
from events.proof.keyring import Key
from games.shapes import Json

FORMAT = "hustings-tournament"


def lines(
    events: list[Event], names: Mapping[str, str], key: Key, keys: list[Json]
) -> Iterator[bytes]:
    """Yields the export's lines. `key` signs the head, and is among the public `keys`."""
    header = {
        "format": FORMAT,
        "version": max(event["v"] for event in events),
        "tournament": events[0]["match"],
        "players": names,
        "keys": keys,
    }
    yield orjson.dumps(header) + b"\n"
    for event in events:
        yield canonical(event) + b"\n"
    yield orjson.dumps({"head": receipts.for_event(key, events[-1])}) + b"\n"
