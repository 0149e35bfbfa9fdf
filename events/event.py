"""The format of an event, and the chain of hashes that ties a log together."""

import hashlib
from typing import Any, Literal, TypedDict

import orjson

from games.protocol import Seat
from games.shapes import Json

# The newest version of the log's format. An event has the oldest version that can hold it.
FORMAT_VERSION = 1
KNOWN_VERSIONS = range(1, FORMAT_VERSION + 1)
NO_HASH = "0" * 64

By = Literal["player", "bot", "timeout", "autopilot", "arbiter", "server"]


class Actor(TypedDict):
    by: By
    seat: Seat | None


class Event(TypedDict):
    v: int
    match: str
    seq: int
    type: str
    at: str
    actor: Actor
    data: Json
    prev: str
    salt: str
    hash: str


def canonical(value: Any) -> bytes:
    """Returns RFC 8785 JSON. Values must have ASCII keys, no floats, and integers below 2**53."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def hash_of(event: Event) -> str:
    """Returns the SHA-256 of the event's canonical JSON, without its `hash` field."""
    fields = {name: value for name, value in event.items() if name != "hash"}
    return hashlib.sha256(canonical(fields)).hexdigest()
