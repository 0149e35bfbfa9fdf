"""The keys of notifications and webhooks. Players are spread over shards by their ids."""

from events.store.keys import partition_key

SHARDS = range(16)


def shard_of(player: str) -> int:
    return int(player[0], 16)


def player_key(player: str, name: str) -> str:
    """Returns a key of one player. A script can use all the keys of a shard together."""
    return f"{partition_key(shard_of(player), name)}:{player}"


def notification_keys(player: str) -> list[str]:
    """Returns a sorted set of the player's slots by id, and a hash of what each slot holds."""
    return [player_key(player, "notification-ids"), player_key(player, "notifications")]


def webhooks_key(player: str) -> str:
    """Returns a hash of the player's webhooks, by id."""
    return player_key(player, "webhooks")


def webhooks_due_key(shard: int) -> str:
    """Returns a sorted set of `PLAYER:WEBHOOK`, by when each should next send."""
    return partition_key(shard, "webhooks-due")


def notifications_channel(player: str) -> str:
    return f"notifications:{player}"
