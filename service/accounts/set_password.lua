#!lua
-- Replaces a player's password hash, unless it has changed since it was checked.
local player, checked, new = KEYS[1], ARGV[1], ARGV[2]

if redis.call('EXISTS', player) == 0 or (redis.call('HGET', player, 'password') or '') ~= checked then
  return 0
end
redis.call('HSET', player, 'password', new)
return 1
