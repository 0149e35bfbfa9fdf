#!lua
-- One heartbeat of the API in one partition. Returns the milliseconds until its next deadline,
-- or -1. A full or read-only Redis refuses this as it does a move, so that time is an outage too.
local heartbeat, outages = KEYS[1], KEYS[2]
local deadline_lanes = {unpack(KEYS, 3)}
local partition, outage_ms = ARGV[1], tonumber(ARGV[2])

local last = tonumber(redis.call('GET', heartbeat))

if last and now - last > outage_ms then
  redis.call('ZADD', outages, now, string.format('%d:%d', last, now))
end

local overdue, wait = false, nil
for _, lane in ipairs(deadline_lanes) do
  overdue = overdue or redis.call('ZRANGEBYSCORE', lane, '-inf', now, 'LIMIT', 0, 1)[1]
  local next_at = redis.call('ZRANGEBYSCORE', lane, now + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]
  if next_at then
    wait = math.min(wait or math.huge, next_at - now)
  end
end

-- Every write is a sync to disk, so skip it when another process has only just written one.
if overdue or not last or math.abs(now - last) > 500 then
  redis.call('SET', heartbeat, now)
end
if overdue then
  redis.call('PUBLISH', 'due', partition)
end
return wait or -1
