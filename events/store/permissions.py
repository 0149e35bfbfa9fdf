"""Finds what a Redis ACL user lacks. A script that is denied half way is not rolled back."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson

# Grants all that is needed. CONFIG GET is only for the warnings.
RULE = "~* &* +@all -@dangerous +info +config|get"

# One call of each command, since Redis checks a call and not a name. K stands for a key.
COMMANDS = (
    *("EVAL 0 0", "EVALSHA 0 0", "INFO", "PING", "TIME", "SCAN 0", "MULTI", "EXEC", "WATCH K"),
    *("UNWATCH", "SCRIPT LOAD 0", "SUBSCRIBE feed", "UNSUBSCRIBE", "PUBLISH feed 0"),
    *("DEL K", "UNLINK K", "EXISTS K", "TYPE K", "EXPIRE K 1", "PEXPIRE K 1", "PEXPIREAT K 1"),
    *(
        "PEXPIRETIME K",
        "PTTL K",
        "PERSIST K",
        "GET K",
        "MGET K",
        "SET K 0",
        "SETNX K 0",
        "INCRBY K 1",
    ),
    *("HDEL K 0", "HEXISTS K 0", "HGET K 0", "HGETALL K", "HINCRBY K 0 1", "HINCRBYFLOAT K 0 1"),
    *("HKEYS K", "HMGET K 0", "HSCAN K 0", "HSET K 0 0", "HSETNX K 0 0", "HVALS K"),
    *("HLEN K", "XTRIM K MINID 0", "RENAME K K"),
    *("XADD K * 0 0", "XDEL K 0", "XLEN K", "XRANGE K - +", "XREVRANGE K + -"),
    *("ZADD K 0 0", "ZCARD K", "ZCOUNT K 0 0", "ZINCRBY K 1 0", "ZLEXCOUNT K - +", "ZRANGE K 0 0"),
    *("ZRANGEBYSCORE K 0 0", "ZREM K 0", "ZREMRANGEBYRANK K 0 0", "ZREMRANGEBYSCORE K 0 0"),
    *("ZSCAN K 0", "ZSCORE K 0", "ZRANGEBYLEX K - +", "ZREVRANGEBYLEX K + -"),
)
# What RQ uses besides.
QUEUE_COMMANDS = (
    *("BLPOP K 1", "BLMOVE K K LEFT LEFT 1", "LLEN K", "LRANGE K 0 0", "LREM K 0 0", "RPUSH K 0"),
    *("SADD K 0", "SMEMBERS K", "SREM K 0"),
)
CHANNELS = (
    *("feed", "due", "outbox", "match:0", "turn:0:0", "inbox:0", "revoked:0"),
    *("notifications:0", "seek:0", "webhooks", "ledger", "tournament:0"),
    *("talk:0", "refusals:0", "words:0", "looks:0", "senders:0", "analysis:0"),
)

_DENIED = """#!lua flags=no-writes,allow-stale
local denied = {}
for i, call in ipairs(cjson.decode(ARGV[1])) do
  if not redis.acl_check_cmd(unpack(call)) then denied[#denied + 1] = i - 1 end
end
return denied"""


def lacking(
    node: Any, commands: Iterable[str], keys: Sequence[str], channels: Iterable[str] = ()
) -> str | None:
    """Returns what the node denies this user, as in `the channels feed, due`, or None."""
    calls = [[keys[0] if word == "K" else word for word in each.split()] for each in commands]
    # A denied key or channel would deny every command that names it, so those are tried first,
    # each with several commands.
    for what, tries in (
        ("keys", {key: [["DEL", key], ["SET", key, "0"], ["HSET", key, "0", "0"]] for key in keys}),
        ("keys", {key: [["GET", key], ["HGET", key, "0"]] for key in keys}),
        ("channels", {each: [["PUBLISH", each, "0"], ["SUBSCRIBE", each]] for each in channels}),
        ("commands", {call[0]: [call] for call in calls}),
    ):
        asked = [call for each in tries.values() for call in each]
        denied = [asked[i] for i in node.eval(_DENIED, 0, orjson.dumps(asked))]
        if names := [name for name, each in tries.items() if all(c in denied for c in each)]:
            return f"the {what} {', '.join(names[:8])}{' and more' * (len(names) > 8)}"
    return None
