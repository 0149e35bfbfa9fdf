#!lua
-- One heartbeat of the API in one partition. Returns the wait, in ms, until its next deadline.
-- A Redis that is full or read-only refuses it as it does a move, so that time is an outage too.
local pulse, outages, timeouts = unpack(KEYS)
local partition, outage_ms = ARGV[1], tonumber(ARGV[2])

local now = now_ms()
local last = tonumber(redis.call('GET', pulse))

if last and now - last > outage_ms then
  redis.call('ZADD', outages, now, string.format('%d:%d', last, now))
end

local overdue = redis.call('ZRANGEBYSCORE', timeouts, '-inf', now, 'LIMIT', 0, 1)[1]
-- Every write is a sync to disk, so skip it when another process has only just beaten.
if overdue or not last or math.abs(now - last) > 500 then
  redis.call('SET', pulse, now)
end
if overdue then
  redis.call('PUBLISH', 'due', partition)
end

local coming = redis.call('ZRANGEBYSCORE', timeouts, now + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
return coming[2] and coming[2] - now or -1
