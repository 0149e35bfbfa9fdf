#!lua
-- Copies an archived stream into Redis. After the plan, ARGV has the events and then the notes.
local feed, feed_floor, ticket, archive_lane, log, tally = unpack(KEYS, 1, 6)
local plan = cjson.decode(ARGV[1])

-- Without the ticket, a later form may have been archived since this one was read.
if redis.call('EXISTS', log) == 1 or redis.call('GET', ticket) ~= plan.ticket then
  return 0
end

redis.call('UNLINK', unpack(KEYS, 6))
for seq, hash in ipairs(plan.hashes) do
  redis.call('XADD', log, seq .. '-0', 'event', ARGV[1 + seq], 'hash', hash)
end
local taken = 1 + #plan.hashes
for i, length in ipairs(plan.lengths) do
  for number = 1, length do
    redis.call('XADD', KEYS[6 + i], number .. '-0', 'note', ARGV[taken + number])
  end
  taken = taken + length
end
for field, count in pairs(plan.tally) do
  redis.call('HSET', tally, field, count)
end

redis.call('ZADD', feed, feed_count(feed, feed_floor) + 1, plan.id)
redis.call('ZADD', archive_lane, now, plan.id)
return 1
