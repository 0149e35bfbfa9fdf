#!lua
-- Puts off an open seek's expiry. Its task finds that out when it is due.
local state, expires_at = unpack(redis.call('HMGET', KEYS[1], 'state', 'expires_at'))
if state == 'open' and tonumber(expires_at) < tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'expires_at', ARGV[1])
end
