#!lua flags=allow-oom
-- Leases up to ARGV[2..4] due matches from the three lanes of one partition, by postponing them.
-- Returns the time and, for each lane, its leased matches and when the next one is due.
local pulse, lease_ms = KEYS[4], tonumber(ARGV[1])
local TIMEOUTS = 1

local now = now_ms()
-- The append would refuse a timeout that the API's heartbeat has not passed.
local beat = math.min(now, tonumber(redis.call('GET', pulse)) or 0)

local reply = {now}
for lane = 1, 3 do
  local key, most = KEYS[lane], tonumber(ARGV[lane + 1])
  local leased = {}
  if most > 0 then
    local limit = lane == TIMEOUTS and beat or now
    leased = redis.call('ZRANGEBYSCORE', key, '-inf', limit, 'LIMIT', 0, most)
  end
  for _, match in ipairs(leased) do
    redis.call('ZADD', key, now + lease_ms, match)
  end
  local next_at = tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2])
  -- Time alone does not make a timeout due: the heartbeat does, and then it rings.
  if lane == TIMEOUTS and next_at and next_at > beat then
    next_at = nil
  end
  reply[lane + 1] = {leased, next_at or false}
end
return reply
