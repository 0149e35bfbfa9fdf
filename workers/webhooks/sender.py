"""The job that sends deliveries. It sends many at once, so a slow receiver delays no other."""

import asyncio
import threading
import time
from dataclasses import replace

import orjson
import structlog

from events.operations.errors import described
from events.store import Store
from events.times import stamp
from workers.notifications.notice import Notice, Notification
from workers.notifications.store import Names, Notifications
from workers.webhooks.addresses import Networks
from workers.webhooks.client import WebhookClient, webhook_client
from workers.webhooks.store import Lease, Webhooks
from workers.webhooks.webhook import GONE, Delivery, StoredWebhook

# Each delivery under way holds a connection.
MOST_AT_ONCE = 4000
_LEASES_AT_ONCE = 160
_POLL_SECONDS = 0.05
# How many notifications are read to find one of a webhook's types.
_LOOK_AHEAD = 50

log = structlog.get_logger()


class Sender:
    """A webhook has one delivery under way at a time, so it gets its notifications in order."""

    def __init__(self, store: Store, names: Names, networks: Networks) -> None:
        self._store, self._names, self._networks = store, names, networks
        self._webhooks, self._notifications = Webhooks(store), Notifications(store, names)

    def send_due(self, stop: threading.Event, idle_seconds: float = 0) -> None:
        """Sends whatever is or becomes due, until there has been nothing to do for a while."""
        asyncio.run(self._send_due(stop, idle_seconds))

    async def _send_due(self, stop: threading.Event, idle_seconds: float) -> None:
        sending: set[asyncio.Task[None]] = set()
        busy_at = time.monotonic()
        async with webhook_client(self._networks) as client, asyncio.TaskGroup() as group:
            while not stop.is_set():
                room = min(_LEASES_AT_ONCE, MOST_AT_ONCE - len(sending))
                was_sending = bool(sending)
                for lease in await asyncio.to_thread(self._webhooks.lease, room):
                    sending.add(task := group.create_task(self._send_next(client, lease)))
                    task.add_done_callback(sending.discard)
                if sending or was_sending:
                    busy_at = time.monotonic()
                elif time.monotonic() - busy_at >= idle_seconds:
                    return
                await asyncio.sleep(_POLL_SECONDS)

    async def _send_next(self, client: WebhookClient, lease: Lease) -> None:
        try:
            if not (due := await asyncio.to_thread(self._next_delivery, lease)):
                return
            webhook, notification, body = due
            message_id = f"msg_{webhook.id}_{notification['id']}"
            status, error = await client.post(webhook.url, webhook.secret, message_id, body)
            tried = Delivery(
                notification=notification["id"],
                type=notification["type"],
                at=stamp(self._store.clock.now()),
                delivered=status is not None and 200 <= status < 300,
                status=status,
                error=error,
            )
            await asyncio.to_thread(self._record, lease, webhook, tried)
        except Exception as error:
            # Its lease runs out, and it is tried again.
            log.error("a webhook could not be sent", webhook=lease.webhook_id, **described(error))

    def _next_delivery(self, lease: Lease) -> tuple[StoredWebhook, Notification, bytes] | None:
        """Returns what to send. If there is nothing, ends the lease."""
        player = lease.player
        if not (webhook := self._webhooks.get(player, lease.webhook_id)):
            self._webhooks.remove(player, lease.webhook_id)
            return None
        types = webhook.types
        found = self._notifications.read(player, webhook.cursor, _LOOK_AHEAD if types else 1)
        wanted = [each for each in found.items if not types or each["type"] in types]
        if webhook.off or not wanted:
            self._webhooks.release(lease, replace(webhook, cursor=found.last))
            return None
        named = {"id": player, "name": self._names([player]).get(player, "")}
        return webhook, wanted[0], orjson.dumps({**wanted[0], "player": named})

    def _record(self, lease: Lease, webhook: StoredWebhook, tried: Delivery) -> None:
        webhook = webhook.after(tried, self._store.clock.now())
        self._store.metrics.count("webhook_tries", "delivered" if tried["delivered"] else "failed")
        if webhook.off:
            why = "answered 410 Gone" if tried["status"] == GONE else "has failed for a day"
            text = f"Your webhook {webhook.id} is switched off, as its address {why}."
            fields = {"type": "account", "match": None, "text": text}
            self._notifications.add([Notice(webhook.player, f"webhook:{webhook.id}", fields)])
        self._webhooks.release(lease, webhook, tried)
