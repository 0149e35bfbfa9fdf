#!lua flags=no-writes
-- Returns the id of the last notification that was dropped, then the id and the contents of up to
-- ARGV[2] that follow the id ARGV[1].
local ids, slots = unpack(KEYS)

local reply = {redis.call('HGET', slots, 'dropped') or '0'}
local found = redis.call('ZRANGEBYSCORE', ids, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
for i = 1, #found, 2 do
  reply[#reply + 1] = found[i + 1]
  reply[#reply + 1] = redis.call('HGET', slots, found[i]) or ''
end
return reply
