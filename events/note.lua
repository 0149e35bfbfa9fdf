#!lua
-- Adds a numbered note to a side stream, unless its bucket is full. Returns its number, or 0.
local stream, tally = unpack(KEYS)
local note, bucket, most = ARGV[1], ARGV[2], tonumber(ARGV[3])

if tonumber(redis.call('HGET', tally, bucket) or 0) >= most then
  return 0
end
redis.call('HINCRBY', tally, bucket, 1)
local number = redis.call('XLEN', stream) + 1
redis.call('XADD', stream, number .. '-0', 'note', note)
redis.call('PUBLISH', ARGV[4], number)
return number
