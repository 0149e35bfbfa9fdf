#!lua
-- Puts a task off, or drops it if a range of a queue has too few tickets to need it.
local due, failures, queue = unpack(KEYS)
local item, at, first, last, fewest = unpack(ARGV)

redis.call('ZREM', failures, item)
if redis.call('ZLEXCOUNT', queue, first, last) >= tonumber(fewest) then
  redis.call('ZADD', due, at, item)
else
  redis.call('ZREM', due, item)
end
