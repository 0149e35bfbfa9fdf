"""Idempotency keys. A claim names whatever its request makes, so a retry finds or finishes it."""

import hashlib
import secrets
from functools import cached_property

import orjson

from events.event import Event
from events.problem import Problem
from events.store.event_store import EventStore
from events.store.redis_store import Store
from events.store.replicas import NotReplicated
from events.store.scripts import Script
from games.shapes import Json

# A try that outlives its lease may run beside its retry: that is safe, as both have one claim.
LEASE_MS = 5000
KEPT_MS = 24 * 3600 * 1000

_CLAIM = Script("events.store", "idempotency.lua")
_DROP = Script("events.store", "idempotency_drop.lua")


def claim_key(player: str, key: str) -> str:
    return f"claim:{player}:{hashlib.sha256(key.encode()).hexdigest()}"


class IdempotencyClaim:
    """One try's hold on a key. `match_id` and `secret` are the same for all of its tries."""

    def __init__(self, store: Store, player: str, key: str, request: bytes) -> None:
        self._store, self._redis = store, store.redis
        self._key = claim_key(player, key)
        fresh = store.new_match_id(), secrets.token_hex(32)
        args = (hashlib.sha256(request).hexdigest(), *fresh, LEASE_MS, KEPT_MS)
        word, *rest = (each.decode() for each in store.run(_CLAIM, [self._key], args))
        if word == "reused":
            raise Problem("key-reused", "This key came with another path or body. Use a new one.")
        if word == "busy":
            raise Problem("in-progress", "The first try is still running. Send this again soon.")
        self._match_id, self._secret, *reply = rest
        self.resumed = word == "resumed"
        self.reply: Json | None = orjson.loads(reply[0]) if reply else None

    @cached_property
    def match_id(self) -> str:
        return self._confirmed("id", self._match_id)

    @cached_property
    def secret(self) -> str:
        return self._confirmed("secret", self._secret)

    def _confirmed(self, field: str, value: str) -> str:
        """Waits for the replicas only on use: the answer to a decision depends on no claim."""
        if (
            self._store.replicas
            and self._store.confirmed("HGET", self._key, field) != value.encode()
        ):
            raise NotReplicated("A failover has lost a new idempotency key.")
        return value

    def intend(self, event: Event) -> None:
        """Notes an event before it is appended, so that a retry can look for it in the log."""
        field = f"event:{event['seq']}:{event['hash']}"
        self._set(field, b"")
        self._confirmed(field, "")

    def recorded(self, log: EventStore, match_id: str) -> Event | None:
        """Returns the event that some try of this request has appended, if any has."""
        for field in self._redis.hkeys(self._key):
            if field.startswith(b"event:"):
                _, seq, digest = field.decode().split(":")
                if (event := log.event(match_id, int(seq))) and event["hash"] == digest:
                    return event
        return None

    def keep(self, reply: Json) -> None:
        """Stores the reply, for retries to be given."""
        self._set("reply", orjson.dumps(reply))

    def release(self) -> None:
        """Lets a retry take over at once, when this try's outcome is not known."""
        self._set("busy_until", b"0")

    def drop(self) -> None:
        """Frees the key after a refusal."""
        self._store.run(_DROP, [self._key])

    def _set(self, field: str, value: bytes) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.hset(self._key, field, value).pexpire(self._key, KEPT_MS, nx=True).execute()
