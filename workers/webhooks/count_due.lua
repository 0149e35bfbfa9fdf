#!lua flags=no-writes
return {redis.call('ZCOUNT', KEYS[1], 0, now), redis.call('ZCARD', KEYS[1])}
