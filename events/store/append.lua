#!lua
-- Appends one command's events. Redis rolls nothing back, so every check precedes every write.
local log, feed, timeouts, bots, bots_alone, pulse, outages = unpack(KEYS)
local match, partition, head_hash = ARGV[1], ARGV[2], ARGV[4]
local head_seq, claimed_now = tonumber(ARGV[3]), tonumber(ARGV[5])
local deadline, outages_after, outage_ms = tonumber(ARGV[6]), tonumber(ARGV[7]), tonumber(ARGV[8])
local timeout_at, bot_at, lane = tonumber(ARGV[9]), tonumber(ARGV[10]), ARGV[11]
local FIRST_EVENT = 12

local now = now_ms()

-- The head, and whatever has come after it.
local tail = redis.call('XRANGE', log, math.max(head_seq, 1), '+', 'COUNT', 2)
local following = tail[head_seq == 0 and 1 or 2]
if following then
  return {following[2][2] == ARGV[FIRST_EVENT] and 'repeated' or 'behind', now}
end
if head_seq > 0 then
  local mark = '"hash":"' .. head_hash .. '","match"'
  if not (tail[1] and string.find(tail[1][2][2], mark, 1, true)) then
    return {'behind', now}
  end
end

if math.abs(now - claimed_now) >= 1000 then
  return {'clock', now}
end

if outages_after then
  local beat = tonumber(redis.call('GET', pulse))
  -- A timeout needs proof that the API was still there when the deadline passed.
  if deadline and (now < deadline or not beat or beat < deadline) then
    return {'early', now}
  end
  if beat and now - beat > outage_ms then
    return {'stale', now}
  end
  local gaps = redis.call('ZRANGEBYSCORE', outages, string.format('(%d', outages_after), '+inf')
  if #gaps > 0 then
    return {'outage', now, gaps}
  end
end

local seq = head_seq
for i = FIRST_EVENT, #ARGV do
  seq = seq + 1
  redis.call('XADD', log, seq .. '-0', 'event', ARGV[i])
end

local latest = redis.call('ZRANGE', feed, -1, -1, 'WITHSCORES')
redis.call('ZADD', feed, (latest[2] or 0) + 1, match)

local function schedule(key, at)
  if at then
    redis.call('ZADD', key, at, match)
  else
    redis.call('ZREM', key, match)
  end
end
schedule(timeouts, timeout_at)
schedule(bots, lane == 'bots' and bot_at)
schedule(bots_alone, lane == 'bots-alone' and bot_at)

redis.call('PUBLISH', 'match:' .. match, seq)
redis.call('PUBLISH', 'feed', partition)
-- The dispatcher looks at every partition each second; tell it only what cannot wait for that.
if (bot_at and bot_at < now + 1500) or (timeout_at and timeout_at <= now) then
  redis.call('PUBLISH', 'due', partition)
end
return {'appended', now}
