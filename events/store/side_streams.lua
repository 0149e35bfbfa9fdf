#!lua
-- Adds a numbered note to a side stream, unless its bucket is full. Returns its number, or 0,
-- or -1 if the match is not in Redis. Given the outbox, it also wakes the notifier, on `feed`.
local stream, tally, log, archive_lane, outbox = unpack(KEYS)
local note, bucket, most = ARGV[1], ARGV[2], tonumber(ARGV[3])
local channel, once = ARGV[4], ARGV[5] ~= '' and 'once:' .. ARGV[5]

if redis.call('EXISTS', log) == 0 then
  return -1
end
local earlier = once and redis.call('HGET', tally, once)
if earlier then
  return tonumber(earlier)
end
if tonumber(redis.call('HGET', tally, bucket) or 0) >= most then
  return 0
end
redis.call('HINCRBY', tally, bucket, 1)
local number = redis.call('XLEN', stream) + 1
redis.call('XADD', stream, number .. '-0', 'note', note)
if once then
  redis.call('HSET', tally, once, number)
end
redis.call('ZADD', archive_lane, 'XX', now, ARGV[6])
redis.call('PUBLISH', channel, number)
if outbox then
  local entry, partition = cjson.decode(ARGV[7]), ARGV[8]
  entry.seq = number
  redis.call('XADD', outbox, '0-*', 'entry', cjson.encode(entry))
  redis.call('PUBLISH', 'feed', partition)
end
return number
