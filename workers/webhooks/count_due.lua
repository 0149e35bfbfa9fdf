#!lua flags=no-writes
return redis.call('ZCOUNT', KEYS[1], 0, now)
