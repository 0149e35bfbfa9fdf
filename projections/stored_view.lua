#!lua flags=no-writes
-- A player's stored view, or else a spectator's, but only if it is of the log's head. Failing
-- that, the log from event ARGV[2] on, if that is given: the reader has the rest.
local log, views = unpack(KEYS)

local hash = redis.call('HGET', views, 'hash')
local head = hash and redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if head and string.find(head[2][2], '"hash":"' .. hash .. '","match"', 1, true) then
  return redis.call('HGET', views, ARGV[1]) or redis.call('HGET', views, 'spectator')
end
local tail = {}
if ARGV[2] ~= '0' then
  for i, entry in ipairs(redis.call('XRANGE', log, ARGV[2], '+')) do
    tail[i] = entry[2][2]
  end
end
return tail
