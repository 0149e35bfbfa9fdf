"""A whole log as a file that can be checked with no server."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from events.event import Event, canonical
from events.match import Match
from events.proof import receipts
from events.proof.keyring import Key
from games.shapes import Json

FORMAT = "hustings-log"


def players(match: Match, events: Iterable[Event]) -> list[str]:
    """Returns the id of every player that the log mentions."""
    named = [match.terms.created_by, *(seat.player for seat in match.terms.seats)]
    named += [event["data"].get("player") for event in events]
    return list(dict.fromkeys(filter(None, named)))


def lines(
    match: Match, events: Sequence[Event], names: Mapping[str, str], key: Key, keys: list[Json]
) -> Iterator[bytes]:
    """Returns the export's lines. `key` signs the head, and is among the public `keys`."""
    about = {"match": match.id, "players": names, "keys": keys}
    return log_lines(FORMAT, about, events, receipts.for_head(key, match))


def log_lines(format_: str, about: Json, events: Sequence[Event], head: Json) -> Iterator[bytes]:
    """Yields the lines of any kind of log: a header with `about`, the events, and a signed head."""
    version = max(event["v"] for event in events)
    yield orjson.dumps({"format": format_, "version": version, **about}) + b"\n"
    for event in events:
        yield canonical(event) + b"\n"
    yield orjson.dumps({"head": head}) + b"\n"
