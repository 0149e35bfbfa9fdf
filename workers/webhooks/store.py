"""Players' webhooks, when each is due, and their recent deliveries."""

from typing import NamedTuple

import orjson

from events.store import Store
from events.store.scripts import Script
from workers.notifications import keys
from workers.webhooks.webhook import Delivery, StoredWebhook

DELIVERIES_KEPT = 50
# Longer than a try can take. A worker that dies delays its webhooks by this much.
LEASE_MS = 15_000

_ADD = Script("workers.webhooks", "add.lua")
_COUNT_DUE = Script("workers.webhooks", "count_due.lua")
_LEASE = Script("workers.webhooks", "lease.lua")
_RELEASE = Script("workers.webhooks", "release.lua")


class Lease(NamedTuple):
    """One worker's right to send for a webhook."""

    player: str
    webhook_id: str
    until: int


class Backlog(NamedTuple):
    """How many webhooks are due now, and how many have anything to send, now or later."""

    due: int
    waiting: int


class Webhooks:
    """A webhook ends with its token. Whoever next looks at it finds that, and removes it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, webhook: StoredWebhook, most: int) -> bool:
        """Stores a new webhook. Returns False if its player has `most` already."""
        key, args = keys.webhooks_key(webhook.player), (webhook.id, orjson.dumps(webhook), most)
        if self._store.redis.hlen(key) >= most:
            self.of(webhook.player)  # to remove those whose tokens have ended
        return bool(self._store.run(_ADD, [key], args, confirmed=True))

    def get(self, player: str, webhook_id: str) -> StoredWebhook | None:
        stored = self._store.redis.hget(keys.webhooks_key(player), webhook_id)
        return self._if_its_token_holds(stored) if stored else None

    def of(self, player: str) -> list[StoredWebhook]:
        """Returns a player's webhooks, oldest first."""
        found = map(self._if_its_token_holds, self._store.redis.hvals(keys.webhooks_key(player)))
        return sorted(filter(None, found), key=lambda each: (each.created_at, each.id))

    def remove(self, player: str, webhook_id: str) -> None:
        self._store.confirmed("HDEL", keys.webhooks_key(player), webhook_id)
        self._store.redis.delete(_deliveries_key(player, webhook_id))
        self._store.redis.zrem(_due_key(player), f"{player}:{webhook_id}")

    def remove_all(self, player: str) -> None:
        for webhook_id in self._store.redis.hkeys(keys.webhooks_key(player)):
            self.remove(player, webhook_id.decode())

    def deliveries(self, webhook: StoredWebhook) -> list[Delivery]:
        """Returns the latest tries, newest first."""
        entries = self._store.redis.xrevrange(_deliveries_key(webhook.player, webhook.id))
        return [orjson.loads(fields[b"delivery"]) for _, fields in entries]

    def backlog(self) -> Backlog:
        calls = {shard: ([keys.webhooks_due_key(shard)], ()) for shard in keys.SHARDS}
        counts = self._store.breakers.run_in_partitions(_COUNT_DUE, calls).values()
        return Backlog(sum(due for due, _ in counts), sum(waiting for _, waiting in counts))

    def lease(self, most: int) -> list[Lease]:
        """Takes webhooks that are due: at most `most`, shared among the shards."""
        until = self._store.clock.now() + LEASE_MS
        args = [most // len(keys.SHARDS), until]
        calls = {shard: ([keys.webhooks_due_key(shard)], args) for shard in keys.SHARDS}
        leased = self._store.breakers.run_in_partitions(_LEASE, calls).values()
        names = (name.decode().split(":") for shard in leased for name in shard)
        return [Lease(player, webhook_id, until) for player, webhook_id in names]

    def release(self, lease: Lease, webhook: StoredWebhook, tried: Delivery | None = None) -> None:
        """Stores the webhook's progress. It is due again if more notifications wait for it."""
        player, webhook_id, until = lease
        used = [_due_key(player), keys.webhooks_key(player), _deliveries_key(player, webhook_id)]
        cursor = "+inf" if webhook.off else webhook.cursor
        progress = (webhook_id, orjson.dumps(webhook), cursor, webhook.pause_ms)
        delivery = (orjson.dumps(tried) if tried else "", DELIVERIES_KEPT)
        args = (f"{player}:{webhook_id}", until, *progress, *delivery)
        self._store.run(_RELEASE, [*used, keys.notification_keys(player)[0]], args)

    def _if_its_token_holds(self, stored: bytes) -> StoredWebhook | None:
        webhook = StoredWebhook(**orjson.loads(stored))
        if self._store.redis.exists(webhook.token_key):
            return webhook
        self.remove(webhook.player, webhook.id)
        return None


def _due_key(player: str) -> str:
    return keys.webhooks_due_key(keys.shard_of(player))


def _deliveries_key(player: str, webhook_id: str) -> str:
    return f"{keys.player_key(player, 'deliveries')}:{webhook_id}"
