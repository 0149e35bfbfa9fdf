#!lua flags=no-writes
-- Returns up to ARGV[2] notes of a side stream, from number ARGV[1] on.
-- Returns nil if the match is not in Redis.
local log, stream = unpack(KEYS)

if redis.call('EXISTS', log) == 0 then
  return false
end
local notes = {}
for i, entry in ipairs(redis.call('XRANGE', stream, ARGV[1], '+', 'COUNT', ARGV[2])) do
  notes[i] = entry[2][2]
end
return notes
