"""What is refused at start-up, in one line, because it would fail later and less clearly."""

from redis import RedisError
from redis.cluster import RedisCluster

from events.operations import backup
from events.store import Store, permissions
from events.store.checks import refuse_sentinel
from events.store.connections import address, connect, primaries
from events.store.urls import option_fault
from service.local import StartError
from service.settings import Settings

_SINGLE_KEYS = ("store", "clock")


def check_urls(settings: Settings) -> None:
    urls = {"REDIS_URL": settings.redis_url, "HUSTINGS_QUEUE_URL": settings.queue_url}
    for variable, url in urls.items():
        if fault := option_fault(url):
            raise StartError(f"{variable} {fault}.")


def check_permissions(store: Store) -> None:
    kinds = [
        kind
        for each in (backup.DERIVED, backup.LEFT_OUT, *backup.TRUTH)
        for kind in each
        if kind != "rq"
    ]
    keys = [kind if kind in _SINGLE_KEYS else f"{kind}:{{0}}:0" for kind in kinds]
    commands = [*permissions.COMMANDS, *["WAIT 0 0"] * bool(store.replicas)]
    commands += ["CLUSTER NODES", "ASKING"] * isinstance(store.redis, RedisCluster)
    for node in primaries(store.redis):
        _require(store.url, node, commands, keys, permissions.CHANNELS)


def check_queues(url: str) -> None:
    try:
        refuse_sentinel(url)
        node = connect(url)
        if node.info("cluster")["cluster_enabled"]:
            raise StartError(
                "RQ cannot run on a cluster. Set HUSTINGS_QUEUE_URL to a single Redis."
            )
        commands = [each for each in permissions.COMMANDS if not each.endswith(("feed", "feed 0"))]
        _require(url, node, [*commands, *permissions.QUEUE_COMMANDS], ["rq:0", "proj:0"], ())
    except ValueError:
        raise StartError("HUSTINGS_QUEUE_URL is not a valid Redis URL.") from None
    except RedisError as error:
        raise StartError(f"Cannot use the queues' Redis at {address(url)}: {error}") from None


def _require(
    url: str, node: object, commands: list[str], keys: list[str], channels: tuple[str, ...]
) -> None:
    if lacks := permissions.lacking(node, commands, keys, channels):
        raise StartError(
            f"The user of Redis at {address(url)} may not use {lacks}. "
            f"Give it the ACL rule `{permissions.RULE}`."
        )
