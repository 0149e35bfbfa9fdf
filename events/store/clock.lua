#!lua flags=allow-oom
-- Returns the service's time, its offset from Redis's clock, and 1 if that clock may have stepped
-- ahead. The offset takes up a step, and is then worked off in a way that costs no player time.
local clock = KEYS[1]
local callers_time, stepped = tonumber(ARGV[1]), ARGV[2] == '1'
local step_ms, longest_lag_ms = tonumber(ARGV[3]), tonumber(ARGV[4])

local time = redis.call('TIME')
local raw = time[1] * 1000 + math.floor(time[2] / 1000)
local stored = redis.call('HMGET', clock, 'offset', 'last', 'stepped_at')
local offset = tonumber(stored[1]) or 0
now = raw + offset
local last, stepped_at = tonumber(stored[2]) or now, tonumber(stored[3]) or now

if now < last - 1000 then
  now = math.max(last, callers_time or last)
  stepped_at = now
elseif callers_time and now > math.max(last, callers_time) + step_ms then
  if not stepped then
    return {now, offset, 1}
  end
  now = math.max(last, callers_time)
  stepped_at = now
elseif offset > 0 then
  -- Time cannot go back, so it runs 2% slow until Redis's clock has caught up.
  now = now - math.min(offset, math.floor(math.max(0, now - last) / 50))
elseif offset > -1000 or now - stepped_at > longest_lag_ms then
  -- A long jump ahead leaves a gap in the heartbeat, and so is credited as an outage.
  now = raw
end

-- Every write is a sync to disk, so skip it when another process has only just written.
if now - raw ~= offset or not stored[2] or now - last > 1000 then
  redis.call('HSET', clock, 'offset', now - raw, 'last', now, 'stepped_at', stepped_at)
end
return {now, now - raw, 0}
