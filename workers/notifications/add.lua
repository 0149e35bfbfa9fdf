#!lua flags=allow-oom
-- Adds one notification, drops the oldest, and marks the player's webhooks as due.
-- A slot holds `ORDER VERSION JSON`. The field `dropped` is the id of the last that was dropped.
local ids, slots, webhooks, webhooks_due = unpack(KEYS)
local player, slot, order, version, fields, channel = unpack(ARGV, 1, 6)
local ids_per_ms, kept_ms, most = tonumber(ARGV[7]), tonumber(ARGV[8]), tonumber(ARGV[9])

local earlier = redis.call('HGET', slots, slot)
if earlier then
  local earlier_order, earlier_version = string.match(earlier, '^(%d+) (%S*) ')
  if tonumber(earlier_order) > tonumber(order) or earlier_version == version then
    return 0
  end
end

-- An id follows the time, so that none is used again after a restore or a failover.
local latest = tonumber(redis.call('ZRANGE', ids, -1, -1, 'WITHSCORES')[2]) or 0
local id = string.format('%d', math.max(now * ids_per_ms, latest + 1))
redis.call('HSET', slots, slot, order .. ' ' .. version .. ' ' .. fields)
redis.call('ZADD', ids, id, slot)

local expired = redis.call('ZCOUNT', ids, 0, string.format('(%d', (now - kept_ms) * ids_per_ms))
local extra = math.max(expired, redis.call('ZCARD', ids) - most)
if extra > 0 then
  local oldest = redis.call('ZRANGE', ids, 0, extra - 1, 'WITHSCORES')
  for i = 1, #oldest, 2 do
    redis.call('HDEL', slots, oldest[i])
  end
  redis.call('HSET', slots, 'dropped', oldest[#oldest])
  redis.call('ZREMRANGEBYRANK', ids, 0, extra - 1)
end
redis.call('PEXPIRE', ids, kept_ms)
redis.call('PEXPIRE', slots, kept_ms)

local newly_due = 0
for _, webhook in ipairs(redis.call('HKEYS', webhooks)) do
  newly_due = newly_due + redis.call('ZADD', webhooks_due, 'NX', now, player .. ':' .. webhook)
end
if newly_due > 0 then
  redis.call('PUBLISH', 'webhooks', 0)
end
redis.call('PUBLISH', channel, id)
return 1
