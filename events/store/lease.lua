#!lua flags=allow-oom
-- Leases due timers from the lanes of one partition, by postponing them.
-- Returns the time and, for each lane, its name, the leased ids and when the next one is due.
local heartbeat, lease_ms, lanes = KEYS[1], tonumber(ARGV[1]), cjson.decode(ARGV[2])

local beat = math.min(now, tonumber(redis.call('GET', heartbeat)) or 0)

local reply = {now}
for i, lane in ipairs(lanes) do
  local key, leased = KEYS[i + 1], {}
  if lane.most > 0 then
    local limit = lane.deadline and beat or now - lane.delay
    leased = redis.call('ZRANGEBYSCORE', key, '-inf', limit, 'LIMIT', 0, lane.most)
  end
  for _, id in ipairs(leased) do
    redis.call('ZADD', key, now - lane.delay + lease_ms, id)
  end
  local next_at = tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2])
  -- Time alone does not make a deadline due. The heartbeat does, and it wakes the dispatcher.
  if lane.deadline and next_at and next_at > beat then
    next_at = nil
  end
  reply[i + 1] = {lane.name, leased, next_at and next_at + lane.delay or false}
end
return reply
