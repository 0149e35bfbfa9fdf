#!lua
-- Counts one more failure of an item, and schedules its next try. Returns its failures so far.
local failures, due = unpack(KEYS)
local item, first_pause, longest_pause = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local count = tonumber(redis.call('ZINCRBY', failures, 1, item))
redis.call('ZADD', due, now + math.min(longest_pause, first_pause * 2 ^ (count - 1)), item)
return count
