#!lua flags=allow-oom
-- Moves the notifier's cursor in a feed from ARGV[1] to ARGV[2], if nobody else has moved it. Returns
-- the cursor, the count of the last of up to ARGV[3] changes since, and those of their matches that
-- are not over.
local feed, cursor, over = unpack(KEYS)

local at = redis.call('GET', cursor) or '0'
if ARGV[1] == at then
  at = ARGV[2]
  redis.call('SET', cursor, at)
end
local changed = redis.call('ZRANGEBYSCORE', feed, '(' .. at, '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[3])
local live = {}
for i = 1, #changed, 2 do
  if not redis.call('ZSCORE', over, changed[i]) then
    live[#live + 1] = changed[i]
  end
end
return {at, changed[#changed] or at, #changed / 2, live}
