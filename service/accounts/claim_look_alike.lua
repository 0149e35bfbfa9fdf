#!lua
-- Adds a player to the holders of a look-alike form, unless it is held by others alone.
local holders, player = KEYS[1], ARGV[1]

if redis.call('EXISTS', holders) == 1 and redis.call('HEXISTS', holders, player) == 0 then
  return 0
end
redis.call('HSET', holders, player, 1)
return 1
