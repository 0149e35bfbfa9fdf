"""The names of Redis keys. A stream's id starts with its partition, in two hex digits."""

from functools import cache


def partition_of(stream_id: str) -> int:
    return int(stream_id[:2], 16)


@cache
def partition_key(partition: int, name: str) -> str:
    """Returns a partition's key. The braces put all of them in one slot of a cluster."""
    return f"{name}:{{{partition}}}"


def stream_key(stream_id: str, name: str) -> str:
    """Returns a key that belongs to one stream, in its partition's slot."""
    return f"{partition_key(partition_of(stream_id), name)}:{stream_id}"


@cache
def heartbeat_key(partition: int) -> str:
    """Returns the key of the API's latest heartbeat. One node of a cluster can be down alone."""
    return partition_key(partition, "pulse")


@cache
def outages_key(partition: int) -> str:
    """Returns the key of the gaps in that heartbeat: a sorted set of `BEGAN:ENDED`."""
    return partition_key(partition, "outages")
