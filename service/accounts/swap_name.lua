#!lua
-- Stores a player's new name, and returns the one that it replaces.
local old = redis.call('HGET', KEYS[1], 'name')
redis.call('HSET', KEYS[1], 'name', ARGV[1])
return old
