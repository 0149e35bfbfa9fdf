"""Waits for replicas, so that a failover cannot undo what has been confirmed."""

import re
import threading
from contextlib import suppress
from typing import Any

import redis
from redis.exceptions import AskError, ClusterDownError

from events.store.connections import STORE_ERRORS, connect_like, primaries
from events.store.scripts import Args

WAIT_MS = 1000

# WAIT counts only up to its own connection's last write, so a command that finds nothing to do
# needs a write after it. A full Redis must take that write too, or nothing could be deleted.
_MARK = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], 1, 'PX', 1000)"


class NotReplicated(redis.RedisError):
    """Too few replicas have a write. It may still be there later, or it may be lost."""


def run_and_wait(client: Any, replicas: int, key: str, command: Args) -> Any:
    """Runs a command on the key's node, and returns its reply once the replicas have caught up."""
    if isinstance(client, redis.Redis):
        return _on_node(client, replicas, key, command)

    def attempt() -> Any:
        node = client.get_node_from_key(key)
        return _on_node(client.get_redis_connection(node), replicas, key, command)

    # Only the cluster's own commands update its map of the slots, hence each EXISTS.
    try:
        return attempt()
    except AskError:  # MOVED is one too
        client.exists(key)
        return attempt()
    except (redis.ConnectionError, redis.TimeoutError, ClusterDownError):
        threading.Thread(target=_touch, args=(client, key), daemon=True).start()
        raise


def _touch(client: Any, key: str) -> None:
    with suppress(*STORE_ERRORS):
        client.exists(key)


def _on_node(node: Any, replicas: int, key: str, command: Args) -> Any:
    # One pipeline is one connection, so no failover can come between the command and the wait.
    pipeline = node.pipeline(transaction=False)
    pipeline.execute_command(*command)
    pipeline.execute_command("EVAL", _MARK, 1, _mark_key(key))
    pipeline.execute_command("WAIT", replicas, WAIT_MS)
    reply, marked, have = pipeline.execute(raise_on_error=False)
    if isinstance(reply, Exception):
        raise reply
    for result in (marked, have):
        if isinstance(result, Exception):
            raise NotReplicated(f"Redis cannot wait for its replicas: {result}")
    if have < replicas:
        raise NotReplicated(f"Only {have} of the {replicas} replicas required are keeping up.")
    return reply


def _mark_key(key: str) -> str:
    """Returns a key in the same slot of a cluster."""
    tag = key.partition("{")[2].partition("}")[0] or key
    return f"proj:confirmed:{{{tag}}}"


def replica_warnings(client: Any, wanted: int) -> list[str]:
    """Returns a warning if a replica that is not waited for could take over."""
    counts = [node.info("replication")["connected_slaves"] for node in primaries(client)]
    if max(counts) <= wanted:
        return []
    return [
        f"A failover can lose confirmed moves: a primary has more replicas ({max(counts)}) than "
        f"HUSTINGS_REPLICAS ({wanted}). Raise that to the number that can be promoted."
    ]


def start_up_warnings(client: Any, wanted: int) -> list[str]:
    """Returns what is wrong with the replicas. It asks each of them, so it can take seconds."""
    found: set[str] = set()
    for node in primaries(client) if wanted else ():
        replicas = [v for k, v in node.info("replication").items() if re.fullmatch(r"slave\d+", k)]
        if (count := len(replicas)) < wanted:
            found.add(
                f"A primary has fewer replicas ({count}) than HUSTINGS_REPLICAS ({wanted}), so "
                "writes get 503 until it has enough."
            )
        found.update(filter(None, (_disk_risk(node, each) for each in replicas)))
    return sorted(found)


def _disk_risk(primary: Any, replica: dict[str, Any]) -> str | None:
    place = f"{replica['ip']}:{replica['port']}"
    try:
        with connect_like(primary, replica["ip"], replica["port"]) as client:
            config = client.config_get("appendonly", "appendfsync")
    except redis.RedisError:
        return f"The replica at {place} does not answer CONFIG GET, so it is unchecked."
    if config == {"appendonly": "yes", "appendfsync": "always"}:
        return None
    return (
        f"The replica at {place} acknowledges writes before they are on disk: set appendonly to "
        "yes and appendfsync to always."
    )
