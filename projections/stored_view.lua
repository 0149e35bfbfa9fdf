#!lua flags=no-writes
-- A player's stored view, or else a spectator's, but only if it is of the log's head.
local log, views = unpack(KEYS)

local hash = redis.call('HGET', views, 'hash')
local head = hash and redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if not (head and string.find(head[2][2], '"hash":"' .. hash .. '","match"', 1, true)) then
  return false
end
return redis.call('HGET', views, ARGV[1]) or redis.call('HGET', views, 'spectator')
