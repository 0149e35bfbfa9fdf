"""Each player's notifications. They are truth: they are backed up, and a rebuild leaves them."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, cast

import orjson

from events.match.terms import DAY_SECONDS
from events.store import Store
from events.store.scripts import Call, Script
from events.times import stamp
from workers.notifications import keys
from workers.notifications.notice import Notice, Notification

KEPT_MS, MOST_KEPT = 30 * DAY_SECONDS * 1000, 1000
_IDS_PER_MS = 100

_ADD = Script("workers.notifications", "add.lua")
_READ = Script("workers.notifications", "read.lua")

# Returns players' names, by id.
Names = Callable[[Iterable[str]], Mapping[str, str]]


class Found(NamedTuple):
    """Notifications, oldest first."""

    items: list[Notification]
    # The id to read on from.
    last: int
    # Whether the read stopped at its limit.
    more: bool
    # Whether some that came before these may have been dropped.
    missed: bool


class Notifications:
    def __init__(self, store: Store, names: Names) -> None:
        self._store, self._names = store, names

    def add(self, notices: Iterable[Notice]) -> None:
        """Adds notifications in order, and returns once no failover can lose them."""
        calls = [_add_call(notice) for notice in notices]
        if self._store.replicas:
            for call in calls:
                self._store.run(_ADD, *call, confirmed=True)
        elif calls:
            self._store.run_many(_ADD, calls)

    def about_account(self, player: str, text: str) -> None:
        """Tells a player of a change to their account."""
        fields = {"type": "account", "match": None, "text": text}
        self.add([Notice(player, f"account:{secrets.token_hex(8)}", fields)])

    def read(self, player: str, after: int, limit: int) -> Found:
        """Returns up to `limit` notifications that follow an id. 0 is before them all."""
        oldest = (self._store.clock.now() - KEPT_MS) * _IDS_PER_MS
        args = [max(after, oldest), limit]
        dropped, *reply = self._store.run(_READ, keys.notification_keys(player), args)
        ids = [int(float(each)) for each in reply[::2]]
        # A restore can leave an id with no contents, as a live backup reads the two keys apart.
        items = [
            {"id": id_, "at": stamp(id_ // _IDS_PER_MS), **orjson.loads(stored.split(b" ", 2)[2])}
            for id_, stored in zip(ids, reply[1::2], strict=True)
            if stored
        ]
        names = self._names(item["sender"] for item in items if "sender" in item)
        for item in items:
            if sender := item.get("sender"):
                name = names.get(sender, "A player")
                item |= {"sender": {"id": sender, "name": name}, "text": f"{name} {item['text']}"}
        missed = after < float(dropped) or 0 < after < oldest
        return Found(cast(list[Notification], items), max([after, *ids]), len(ids) == limit, missed)

    def latest(self, player: str, before: int = 0) -> int:
        """Returns the id of a player's newest notification but for the last `before`, or 0."""
        ids, _ = keys.notification_keys(player)
        newest = self._store.redis.zrange(ids, -1 - before, -1 - before, withscores=True)
        return int(newest[0][1]) if newest else 0

    def forget(self, player: str) -> None:
        self._store.confirmed("DEL", *keys.notification_keys(player))


def _add_call(notice: Notice) -> Call:
    player, slot, fields, order, version = notice
    webhooks = [keys.webhooks_key(player), keys.webhooks_due_key(keys.shard_of(player))]
    notification = (player, slot, order, version, orjson.dumps(fields))
    rest = (keys.notifications_channel(player), _IDS_PER_MS, KEPT_MS, MOST_KEPT)
    return keys.notification_keys(player) + webhooks, (*notification, *rest)
