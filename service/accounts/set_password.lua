#!lua
-- Replaces a player's password hash, unless it has changed or the account has gone since the check.
local player, checked, new = KEYS[1], ARGV[1], ARGV[2]

local stored, deleted = unpack(redis.call('HMGET', player, 'password', 'deleted'))
if deleted or (stored or '') ~= checked then
  return 0
end
redis.call('HSET', player, 'password', new)
return 1
