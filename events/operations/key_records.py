"""Turns any Redis string, hash, sorted set or stream into a backup's records, and back."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from events.operations.backup_file import PAGE
from events.store import Store, StoreError
from games.shapes import Json

_KEYS_AT_ONCE = 50


def read(store: Store, keys: Sequence[bytes]) -> Iterator[Json]:
    """Yields the records of each key that still exists."""
    for start in range(0, len(keys), _KEYS_AT_ONCE):
        yield from _read_together(store, [k.decode() for k in keys[start : start + _KEYS_AT_ONCE]])


def write(store: Store, record: Json) -> None:
    """Puts one record back. A key's first page replaces whatever the key held."""
    key, pipeline = record["key"], store.redis.pipeline(transaction=False)
    if record["page"] == 0:
        pipeline.delete(key)
    if "string" in record:
        pipeline.set(key, record["string"])
    if record.get("hash"):
        pipeline.hset(key, mapping=record["hash"])
    if record.get("zset"):
        pipeline.zadd(key, record["zset"])
    for id_, fields in record.get("stream", {}).items():
        pipeline.xadd(key, fields, id=id_)
    if "expires" in record:
        pipeline.pexpireat(key, record["expires"])
    pipeline.execute()


def _read_together(store: Store, keys: list[str]) -> Iterator[Json]:
    """Yields the keys' records. Most fit in one page, so all first pages share one round trip."""
    pipeline = store.redis.pipeline(transaction=False)
    for key in keys:
        pipeline.type(key).pexpiretime(key)
    facts = pipeline.execute()
    found = [
        (key, type_.decode(), {"expires": expiry} if expiry > 0 else {})
        for key, type_, expiry in zip(keys, facts[::2], facts[1::2], strict=True)
        if type_ != b"none"
    ]
    for key, type_, _ in found:
        _ask_for_page(pipeline, key, type_, 0)
    for (key, type_, expires), first in zip(found, pipeline.execute(), strict=True):
        for page, contents in zip(count(), _pages(store, key, type_, first)):
            yield {"kind": "key", "page": page, "key": key, **expires, type_: contents}


def _pages(store: Store, key: str, type_: str, reply: Any) -> Iterator[Any]:
    while reply is not None:
        contents, cursor = _parsed(type_, reply)
        yield contents
        reply = _ask_for_page(store.redis, key, type_, cursor) if cursor else None


def _ask_for_page(client: Any, key: str, type_: str, cursor: int | str) -> Any:
    match type_:
        case "string":
            return client.get(key)
        case "hash":
            return client.hscan(key, cursor, count=PAGE)
        case "zset":
            return client.zscan(key, cursor, count=PAGE)
        case "stream":
            return client.xrange(key, cursor or "-", "+", PAGE)
    raise StoreError(f"The key {key!r} is a {type_}, which a backup cannot hold.")


def _parsed(type_: str, reply: Any) -> tuple[Any, int | str]:
    """Returns a page's contents, and the cursor of the next page or 0."""
    match type_:
        case "string":
            return reply.decode(), 0
        case "hash":
            return _texts(reply[1]), reply[0]
        case "zset":
            # As text, since JSON has no infinity.
            return {member.decode(): repr(score) for member, score in reply[1]}, reply[0]
    entries = {id_.decode(): _texts(fields) for id_, fields in reply}
    return entries, f"({reply[-1][0].decode()}" if len(reply) == PAGE else 0


def _texts(fields: dict[bytes, bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in fields.items()}
