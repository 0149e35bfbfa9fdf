#!lua
-- Adds a webhook, unless its player has ARGV[3] already. Returns 1 if it did.
if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then
  return 0
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
