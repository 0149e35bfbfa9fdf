#!lua flags=allow-oom
-- Returns the service's time, its offset from Redis's clock, and how far that clock may have stepped
-- ahead. The offset takes up a step, and is then worked off in a way that costs no player time.
local clock = KEYS[1]
local callers_time, stepped = tonumber(ARGV[1]), ARGV[2] == '1'
local step_ms, longest_lag_ms = tonumber(ARGV[3]), tonumber(ARGV[4])
-- The caller's machine, and that machine's monotonic clock.
local host, ticks = ARGV[5], tonumber(ARGV[6])
local RECENT_MS = 10000

local time = redis.call('TIME')
local raw = time[1] * 1000 + math.floor(time[2] / 1000)
local stored = redis.call('HMGET', clock, 'offset', 'last', 'stepped_at', 'host', 'ticks')
local offset = tonumber(stored[1]) or 0
now = raw + offset
local last, stepped_at = tonumber(stored[2]) or now, tonumber(stored[3]) or now

-- A process that is starting has no time of its own, but it can count on from its machine's last
-- write. Only from a recent one: a virtual machine's monotonic clock stops while its host sleeps.
if not callers_time and stored[4] == host and math.abs(ticks - stored[5]) < RECENT_MS then
  callers_time = last + ticks - stored[5]
end

if now < last - 1000 then
  now = math.max(last, callers_time or last)
  stepped_at = now
elseif callers_time and now > math.max(last, callers_time) + step_ms then
  if not stepped then
    return {now, offset, now - math.max(last, callers_time)}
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
  redis.call('HSET', clock, 'offset', now - raw, 'last', now, 'stepped_at', stepped_at,
    'host', host, 'ticks', ticks)
end
return {now, now - raw, 0}
