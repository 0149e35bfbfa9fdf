"""The format of an event, and the chain of hashes that ties a log together."""

import hashlib
from typing import Annotated, Any, Literal, TypedDict

import orjson

from events.fields import Hex32, MatchId, Positive, SeatNumber, Seq, Timestamp
from games.shapes import Json

# The newest version of the log's format. An event has the oldest version that can hold it.
FORMAT_VERSION = 2
KNOWN_VERSIONS = range(1, FORMAT_VERSION + 1)
NO_HASH = "0" * 64

By = Literal["player", "bot", "timeout", "autopilot", "arbiter", "server", "operator", "director"]


class Actor(TypedDict):
    """Who caused an event."""

    by: By
    seat: SeatNumber | None


class Envelope(TypedDict):
    """The fields that every event has, whether it is stored or served."""

    v: Annotated[Positive, "The version of the log's format."]
    match: MatchId
    seq: Annotated[Seq, "Its place in the log, from 1 and with no gaps."]
    type: str
    at: Timestamp
    actor: Actor
    data: Json
    prev: Annotated[Hex32, "The hash of the event before, or 64 zeros."]
    hash: Annotated[
        Hex32, "The SHA-256 of the whole event in RFC 8785 form, without `hash` and `text`."
    ]


class Event(Envelope):
    """An event as it is stored. The salt keeps hidden fields from being guessed from the hash."""

    salt: str


def canonical(value: Any) -> bytes:
    """Returns RFC 8785 JSON. Values must have ASCII keys, no floats, and integers below 2**53."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def hash_of(event: Event) -> str:
    """Returns the SHA-256 of the event's canonical JSON, without its `hash` field."""
    fields = {name: value for name, value in event.items() if name != "hash"}
    return hashlib.sha256(canonical(fields)).hexdigest()
