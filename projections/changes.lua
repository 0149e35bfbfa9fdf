#!lua flags=allow-oom
-- Moves a partition's cursor from ARGV[1] to ARGV[2], if given and if nobody else has moved it,
-- then returns the cursor and the matches that have changed since.
local feed, cursor = unpack(KEYS)

local at = redis.call('GET', cursor) or '0'
if ARGV[1] == at then
  at = ARGV[2]
  redis.call('SET', cursor, at)
end
return {at, redis.call('ZRANGEBYSCORE', feed, '(' .. at, '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[3])}
