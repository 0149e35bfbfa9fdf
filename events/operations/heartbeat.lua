#!lua
-- One heartbeat of the API in one partition. Returns the milliseconds until its next deadline,
-- or -1. A full or read-only Redis refuses this as it does a move, so that time is an outage too.
local heartbeat, outages, partial = unpack(KEYS, 1, 3)
local deadline_lanes = {unpack(KEYS, 4)}
local partition, outage_ms, kept, down = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local function end_outage(began)
  if began and now - began > outage_ms then
    redis.call('ZADD', outages, now, string.format('%d:%d', began, now))
    redis.call('ZREMRANGEBYRANK', outages, 0, -kept - 1)
  end
end

local last = tonumber(redis.call('GET', heartbeat))
end_outage(last)

-- `partial` has when a partial outage began, and a field for all that has been down since.
if down == '' then
  end_outage(tonumber(redis.call('HGET', partial, 'began')))
  redis.call('DEL', partial)
elseif down ~= 'unknown' then
  redis.call('HSETNX', partial, 'began', last or now)
  for name in string.gmatch(down, '%S+') do
    redis.call('HSETNX', partial, name, 1)
  end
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
-- A call that was held up on its way must not turn the heartbeat back.
if not last or now > last + (overdue and 0 or 500) or last > now + 60000 then
  redis.call('SET', heartbeat, now)
end
if overdue then
  redis.call('PUBLISH', 'due', partition)
end
return wait or -1
